package dev.onceward.systemtests.contract;

import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.joinAll;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient.Reply;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalsTest extends Contract {
    private static final int LIMIT = 256 * 1024;

    @Test
    void aKeyIsRequired() {
        assertProblem(
                client.send("POST", "/orders", BodyPublishers.ofString(order(1)))
                        .join(),
                400,
                "key-missing");
        assertProblem(client.post("/orders", "\"open", order(1)), 400, "key-invalid");
        assertProblem(client.post("/orders", "k".repeat(3_200), order(1)), 400, "key-invalid");
        assertThat(SITE.records("k".repeat(3_200))).isZero();
    }

    @Test
    void aRefusalLeavesTheKeyFree() {
        assertProblem(client.post("/orders", key, order(0)), 400, "body-invalid");
        assertProblem(client.with("Authorization", null).post("/orders", key, order(3)), 401, "unauthenticated");
        assertProblem(
                client.with("Content-Type", "text/plain").post("/orders", key, order(3)),
                415,
                "media-type-unsupported");
        assertProblem(client.post("/orders", key, padded(LIMIT + 1)), 413, "body-too-large");
        assertThat(SITE.records(key)).isZero();
        assertThat(client.post("/orders", key, order(1)).status()).isEqualTo(202);
    }

    @Test
    void everyInvalidFieldIsNamed() {
        Reply reply = client.post("/orders", key, """
                {"customerId":12, "colour":"red", "items":[{"sku":" ","quantity":"2"}, {"sku":"A","quantity":1000001}, {"sku":"B"}]}""");
        assertProblem(reply, 400, "body-invalid");
        assertThat(reply.json().get("errors").findValuesAsString("pointer"))
                .containsExactlyInAnyOrder(
                        "/customerId",
                        "/colour",
                        "/items/0/sku",
                        "/items/0/quantity",
                        "/items/1/quantity",
                        "/items/2/quantity");
    }

    @Test
    void badBodiesGet400AndThoseBesideThemSucceed() {
        List<String> bad = List.of(
                order(1).replace("A1", "A\\u0000"),
                order(1).replace("A1", "\\ud800"),
                order(1).replace("sku", "\\ud800"),
                order(1).replace(":1", ":1e999999"),
                order(1).replace(":1", ":2.5"),
                order(1).replace("\"sku\"", "\"sku\":\"B\",\"sku\""),
                order(1) + "x",
                "{\"a\":" + "[".repeat(40) + "]".repeat(40) + "}",
                "{\"customerId\":\"c\",\"items\":[]}",
                "{😀}",
                "null",
                "");
        List<Reply> replies = joinAll(
                2 * bad.size(), i -> waiting.postAsync("/orders", newKey(), i % 2 == 0 ? bad.get(i / 2) : order(1)));
        for (int i = 0; i < replies.size(); i += 2) {
            assertProblem(replies.get(i), 400, "body-invalid");
            assertThat(replies.get(i + 1).status()).isEqualTo(201);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theLimitOnABodyHoldsChunkedOrNot(boolean chunked) {
        IntFunction<Reply> post = size -> {
            byte[] body = padded(size).getBytes(UTF_8);
            var publisher = chunked
                    ? BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body))
                    : BodyPublishers.ofByteArray(body);
            return waiting.with("Idempotency-Key", key)
                    .send("POST", "/orders", publisher)
                    .join();
        };
        // Often, and far over too: an answer that overtakes its request is lost only now and then.
        IntStream.range(0, 40).forEach(i -> assertProblem(post.apply(LIMIT + 1 + i * 20_000), 413, "body-too-large"));
        assertThat(post.apply(LIMIT).status()).isEqualTo(201);
    }

    @Test
    void anAnswerThatOvertakesItsBodyIsNotLostToAReset() {
        for (int i = 0; i < 40; i++) {
            assertProblem(client.post("/orders", "\"open", padded(LIMIT + i * 20_000)), 400, "key-invalid");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Content-Type,",
        "Content-Type, application/x-www-form-urlencoded",
        "Content-Type, application/json; charset=utf-16",
        "Content-Type, json",
        "Content-Encoding, gzip"
    })
    void onlyJsonInUtf8IsTaken(String header, @Nullable String value) {
        assertProblem(client.with(header, value).post("/orders", key, order(1)), 415, "media-type-unsupported");
    }

    @Test
    void unknownPathsAndMethodsGetProblemsToo() {
        assertProblem(client.get("/nothing"), 404, "not-found");
        assertProblem(client.send("DELETE", "/commands/" + key, null).join(), 405, "method-not-allowed");
        assertProblem(client.get("/commands/by-key?type=create-order"), 400, "query-invalid");
        assertProblem(client.get("/commands/by-key?type=%00&key=k"), 400, "query-invalid");
    }

    private static String padded(int bytes) {
        return order(1) + " ".repeat(bytes - order(1).length());
    }
}
