package dev.onceward.systemtests.contract;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.joinAll;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.LOG;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static dev.onceward.systemtests.pack.Behaviour.THROW;
import static dev.onceward.systemtests.pack.Behaviour.WAIT_AT_GATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.systemtests.pack.Probe;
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
    void acceptancesRefusalsCancellationsAndLatenciesAreCounted() {
        List<String> series = List.of(
                "onceward_commands_accepted_total{type=\"create-order\"}",
                "onceward_refusals_total{status=\"400\"}",
                "onceward_commands_entered_total{state=\"rejected\",type=\"" + Probe.UNHANDLED.name() + "\"}");
        String latencies = "onceward_commands_latency_seconds_bucket{type=\"create-order\",le=\"60.0\"}";
        List<Double> before = series.stream().map(API::metric).toList();
        double latenciesBefore = PROCESSOR.metric(latencies);

        joinAll(2, i -> waiting.postAsync("/orders", key, order(1)));
        client.post("/orders", newKey(), order(0));
        String unhandled =
                client.post(Probe.UNHANDLED.path(), key, SUCCEED.json()).location();
        joinAll(2, i -> client.send("POST", unhandled + "/cancel", null));

        assertThat(series.stream().map(API::metric))
                .containsExactlyElementsOf(
                        before.stream().map(count -> count + 1).toList());
        eventually(() -> assertThat(PROCESSOR.metric(latencies)).isGreaterThan(latenciesBefore));
    }

    @Test
    void theGaugesShowWhatWaitsAndForHowLong() {
        UUID id = SITE.recordQuietly(Probe.SINGLE, SUCCEED.json()).get(0);
        SITE.database.jdbc().sql("""
            with aged as (update onceward.commands set created_at = now() - interval '1 day' where id = :id)
            update onceward.unfinished set state = 'calling', in_doubt_since = now() where id = :id
            """).param("id", id).update();

        eventually(() -> assertThat(List.of(API, PROCESSOR)).allSatisfy(service -> {
            assertThat(service.metric("onceward_commands_unfinished{state=\"calling\"}"))
                    .isOne();
            assertThat(service.metric("onceward_commands_oldest_seconds{state=\"calling\"}"))
                    .isBetween(86_400.0, 87_000.0);
            assertThat(service.metric("onceward_commands_oldest_seconds{state=\"awaiting_verification\"}"))
                    .isZero();
            assertThat(service.metric("onceward_database_up")).isOne();
        }));
    }

    @Test
    void theLagCountsMessagesWhoseCommandsHaveNotEnded() {
        try (var gate = SITE.hold(ProbePack.GATE)) {
            client.post("/probes", key, WAIT_AT_GATE.json());
            eventually(
                    () -> assertThat(PROCESSOR.metric("onceward_consumer_lag")).isPositive());
        }
        eventually(() -> assertThat(PROCESSOR.metric("onceward_consumer_lag")).isZero());
    }

    @Test
    void aHandlersOwnLogLinesNameItsCommand() {
        UUID id = waiting.post("/probes", key, LOG.json()).commandId();

        assertThat(PROCESSOR.log().lines())
                .anyMatch(line -> line.contains("commandId=" + id) && line.endsWith("Told to log"));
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
