package dev.onceward.systemtests.outages;

import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static dev.onceward.systemtests.pack.Behaviour.WAIT_AT_GATE;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.onceward.dev.faults.FaultProxy;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Service;
import dev.onceward.handler.Outcome;
import dev.onceward.runtime.background.PeriodicTask;
import dev.onceward.schema.Ending;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.EndingStore;
import dev.onceward.schema.store.WakeUpListener;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.Probe;
import dev.onceward.systemtests.pack.ProbePack;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseOutageTest {
    private static final Duration PROMPTLY = Duration.ofSeconds(5);

    @AutoClose
    private static final Site SITE = new Site();

    @AutoClose
    private static final FaultProxy PROXY = new FaultProxy(SITE.database.socket());

    private static final Launch LAUNCH =
            SITE.launch.atDatabasePort(PROXY.port()).with("onceward.handlers.time-limit", "3s");
    private static final Service API = SITE.api(LAUNCH);
    private static final Service PROCESSOR = SITE.processor(LAUNCH);

    private final ApiClient client = Site.client(API);
    private final String key = newKey();

    @BeforeEach
    void awaitRecovery() {
        PROCESSOR.awaitReady();
        eventually(() -> assertThat(
                        client.waiting(5).post("/orders", newKey(), order(1)).status())
                .isEqualTo(201));
    }

    @AfterEach
    void mend() {
        PROXY.mend();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOutageGets503CostsNoAttemptAndEndsByItself(boolean silent) {
        UUID interrupted;
        try (var gate = SITE.hold(ProbePack.GATE)) {
            interrupted = client.post("/probes", newKey(), WAIT_AT_GATE.json()).commandId();
            SITE.awaitBlocked(1);
            if (silent) {
                PROXY.stall();
            } else {
                PROXY.refuse();
            }
        }
        List<UUID> delivered = SITE.recordQuietly(Probe.BATCHED, SUCCEED.json(), SUCCEED.json());
        SITE.deliver(Probe.BATCHED, 0, delivered);
        assertThat(List.of(
                        client.postAsync("/orders", key, order(1)),
                        client.send("GET", "/commands/" + interrupted, null),
                        client.send("GET", "/orders/" + key, null)))
                .allSatisfy(reply -> assertProblem(
                        reply.orTimeout(PROMPTLY.toSeconds(), SECONDS).join(), 503, "unavailable"));
        assertThat(List.of(API, PROCESSOR)).allMatch(service -> !service.isReady() && service.isHealthy("liveness"));
        assertThat(SITE.topic.lag()).isGreaterThanOrEqualTo(3);

        PROXY.mend();
        SITE.awaitOneEffectEach(List.of(interrupted, delivered.get(0), delivered.get(1)));
        assertThat(SITE.recordOf(interrupted)).containsEntry("attempts", 1);
        eventually(() -> assertThat(
                        client.waiting(5).post("/orders", key, order(1)).status())
                .isIn(200, 201));
        assertThat(SITE.orders(key)).isOne();
    }

    @Test
    void consumersMayComeAndGoDuringAnOutage() {
        PROXY.refuse();
        List<UUID> ids = SITE.recordQuietly(
                Probe.BATCHED, Collections.nCopies(12_000, SUCCEED.json()).toArray(String[]::new));
        SITE.topic.write(IntStream.range(0, ids.size())
                .mapToObj(i -> SITE.topic.messageFor(ids.get(i), "batched-probe", i % 4))
                .toList());
        Service visitor = SITE.processor(LAUNCH.with("onceward.migrations.enabled", false));
        eventually(() -> assertThat(SITE.topic.owners()).isEqualTo(2));
        visitor.close();
        eventually(() -> assertThat(SITE.topic.owners()).isOne());
        PROXY.mend();
        SITE.awaitOneEffectEach(ids);
        SITE.awaitNoLag();
    }

    @Test
    void aLostAcknowledgementOfIntakeGets503AndTheCommandCompletesOnce() {
        PROXY.loseReplyAround(key);
        assertProblem(client.post("/orders", key, order(1)), 503, "unavailable");
        eventually(() -> assertThat(SITE.orders(key)).isOne());
        assertThat(client.post("/orders", key, order(1)).status()).isEqualTo(200);
    }

    @Test
    void aLostAcknowledgementOfACancellationGets503AndItsRepeatTheAnswer() {
        String cancel = client.post("/unhandled-probes", key, SUCCEED.json()).location() + "/cancel";
        PROXY.loseReplyAround("COMMIT");

        assertProblem(client.send("POST", cancel, null).join(), 503, "unavailable");

        assertThat(client.send("POST", cancel, null).join().text("/problem/code"))
                .isEqualTo("cancelled");
    }

    @Test
    void aLostAcknowledgementOfTheOutcomeLeavesOneEffect() {
        PROXY.loseReplyAround("COMMIT");
        Reply reply = client.waiting(25).post("/probes", key, SUCCEED.json());
        assertThat(reply.status()).isEqualTo(201);
        assertThat(PROXY.isWaitingToLoseReply()).isFalse();
        SITE.awaitNoLag();
        SITE.awaitOneEffectEach(List.of(reply.commandId()));
    }

    @Test
    void aWaiterIsAnsweredWithinASecondThoughItsWakeUpIsLost() {
        UUID id = SITE.recordQuietly(Probe.UNHANDLED, SUCCEED.json()).get(0);
        CompletableFuture<Reply> waiter = client.waiting(25).send("GET", "/commands/" + id, null);
        await().during(Duration.ofMillis(600)).until(() -> !waiter.isDone());
        // Nothing notifies of this ending.
        var database = new Database(SITE.database.dataSource());
        var finished = new EndingStore.Finished(id, 1, Ending.of(Outcome.rejected("quiet", "")));
        database.inTransaction(
                PROMPTLY, () -> new EndingStore(database, ids -> {}).end(List.of(finished), State.PENDING));
        assertThat(waiter.orTimeout(1, SECONDS).join().text("/state")).isEqualTo("rejected");
    }

    @Test
    void aHandlersOutcomeAndACancellationAreAnnounced() {
        List<UUID> heard = new CopyOnWriteArrayList<>();
        var listener = new WakeUpListener(SITE.database.dataSource(), ids -> ids.forEach(heard::add));
        try (var listening = new PeriodicTask("test's listener", PROMPTLY, listener::listen)) {
            eventually(() -> assertThat(listener.isListening()).isTrue());

            UUID handled = client.post("/probes", key, SUCCEED.json()).commandId();
            Reply unhandled = client.post("/unhandled-probes", key, SUCCEED.json());
            client.send("POST", unhandled.location() + "/cancel", null);

            eventually(() -> assertThat(heard).contains(handled, unhandled.commandId()));
        }
    }

    @Test
    void aWaiterOutlivesTheWakeUpChannel() {
        CompletableFuture<Reply> waiter;
        try (var gate = SITE.hold(ProbePack.GATE)) {
            waiter = client.waiting(25).postAsync("/probes", key, WAIT_AT_GATE.json());
            SITE.awaitBlocked(1);
            eventually(() -> assertThat(SITE.database.count("""
                    select count(*) filter (where pg_terminate_backend(pid, 5000)) from pg_stat_activity
                    where datname = current_database() and query in ('show transaction_read_only', 'listen onceward_ended')""")).isOne());
        }
        assertThat(waiter.orTimeout(1, SECONDS).join().status()).isEqualTo(201);
    }
}
