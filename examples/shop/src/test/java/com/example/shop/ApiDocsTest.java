package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ApiDocsTest extends OverHttp {

    @Test
    void aRefundShowsItsHeadersItsResultAndItsOtherAnswers() {
        JsonNode document = send("GET", "/v3/api-docs", "").body();
        JsonNode refund = document.at("/paths/~1v1~1orders~1{id}~1refunds/post");

        assertThat(refund.get("parameters").values())
                .map(parameter -> parameter.get("in").asString() + " "
                        + parameter.get("name").asString())
                .containsExactly("path id", "header Idempotency-Key", "header Prefer");
        assertThat(refund.get("responses").propertyNames())
                .containsExactly("201", "202", "400", "402", "404", "409", "410", "422", "429", "503");
        String result = refund.at("/responses/201/content/application~1json/schema/$ref")
                .asString();
        assertThat(document.at(result.substring(1) + "/properties").propertyNames())
                .containsExactlyInAnyOrder("id", "order_id", "cents");
    }
}
