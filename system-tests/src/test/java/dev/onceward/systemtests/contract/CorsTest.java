package dev.onceward.systemtests.contract;

import static dev.onceward.systemtests.fixture.Requests.order;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CorsTest extends Contract {
    private final ApiClient preflight =
            new ApiClient(API.address(), Map.of("Origin", ORIGIN, "Access-Control-Request-Method", "POST"));

    @ParameterizedTest
    @ValueSource(strings = {"/orders", "/orders/1", "/commands/1/cancel"})
    void anAllowedOriginMaySendOurHeaders(String path) {
        Reply reply = preflight.send("OPTIONS", path, null).join();
        assertThat(reply.status()).isEqualTo(204);
        assertThat(reply.header("Access-Control-Allow-Origin")).isEqualTo(ORIGIN);
        assertThat(reply.header("Access-Control-Allow-Headers"))
                .contains("Authorization", "Content-Type", "Idempotency-Key", "Prefer");
    }

    @Test
    void itMayReadOurHeadersOnErrorsToo() {
        ApiClient browser = client.with("Origin", ORIGIN);
        assertThat(List.of(
                        browser.post("/orders", key, order(1)),
                        browser.post("/orders", key, order(2)),
                        browser.with("Authorization", null).post("/orders", key, order(1)),
                        browser.get("/orders/" + key)))
                .allSatisfy(reply -> {
                    assertThat(reply.header("Access-Control-Allow-Origin")).isEqualTo(ORIGIN);
                    assertThat(reply.header("Access-Control-Expose-Headers"))
                            .contains(
                                    "Location",
                                    "Retry-After",
                                    "Idempotent-Replayed",
                                    "Idempotency-Expires",
                                    "Preference-Applied");
                });
    }

    @Test
    void noOtherOriginIsAllowedAndByDefaultNoneIs() {
        assertThat(List.of(
                        preflight.with("Origin", "https://evil.example"),
                        new ApiClient(OTHER_API.address(), preflight.headers())))
                .allSatisfy(browser -> assertThat(
                                browser.send("OPTIONS", "/orders", null).join().header("Access-Control-Allow-Origin"))
                        .isEmpty());
    }
}
