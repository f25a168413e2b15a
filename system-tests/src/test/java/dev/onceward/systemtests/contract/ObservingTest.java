package dev.onceward.systemtests.contract;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.joinAll;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static dev.onceward.systemtests.pack.Behaviour.THROW;
import static dev.onceward.systemtests.pack.Behaviour.WAIT_AT_GATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.systemtests.pack.ProbePack;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ObservingTest extends Contract {

    @Test
    void theIdempotencyCountersCountTheirOwnCases() {
        List<Double> before = counters();
        try (var gate = SITE.hold(ProbePack.GATE)) {
            joinAll(1, i -> client.postAsync("/probes", key, WAIT_AT_GATE.json()));
            client.post("/probes", key, WAIT_AT_GATE.json());
        }
        waiting.get("/commands/by-key?type=probe&key=" + key);
        joinAll(2, i -> client.postAsync("/probes", key, WAIT_AT_GATE.json()));
        joinAll(3, i -> client.postAsync("/probes", key, SUCCEED.json()));
        assertThat(counters()).containsExactly(before.get(0) + 1, before.get(1) + 2, before.get(2) + 3);
    }

    @Test
    void metricsExistBeforeTheirFirstEventAndNameNoCaller() {
        waiting.post("/orders", key, order(1));
        assertThat(OTHER_API.metrics()).contains("idempotency_hash_mismatch_total{endpoint=\"/scoped-probes\"} 0.0");
        assertThat(API.metrics() + PROCESSOR.metrics())
                .contains("idempotency_wait_seconds{quantile=\"0.95\"}", "idempotency_wait_seconds{quantile=\"0.99\"}")
                .doesNotContain(key, "acme", "alice");
    }

    @Test
    void healthAndMetricsAreOnlyOnTheManagementPort() {
        assertThat(List.of(API, PROCESSOR))
                .allMatch(service -> service.isHealthy("liveness") && service.isHealthy("readiness"));
        assertThat(List.of("/actuator/health/liveness", "/actuator/prometheus"))
                .extracting(path -> client.get(path).status())
                .containsOnly(404);
    }

    @Test
    void noLogHoldsABodyOrAToken() {
        client.post("/orders", key, "{\"secret-of-the-body\":1}");
        UUID id = client.post("/probes", key, THROW.json("secret-of-the-body")).commandId();
        eventually(() -> assertThat(PROCESSOR.log()).contains(id.toString()));
        assertThat(API.log() + PROCESSOR.log()).doesNotContain("secret-of-the-body", "eyJ");
    }

    private static List<Double> counters() {
        return Stream.of("in_progress", "replay", "hash_mismatch")
                .map(name -> API.metric("idempotency_" + name + "_total{endpoint=\"/probes\"}"))
                .toList();
    }
}
