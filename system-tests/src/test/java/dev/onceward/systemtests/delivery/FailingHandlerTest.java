package dev.onceward.systemtests.delivery;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static dev.onceward.systemtests.pack.Behaviour.THROW;
import static dev.onceward.systemtests.pack.Behaviour.THROW_TWICE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.Service;
import dev.onceward.handler.CommandType;
import dev.onceward.orders.CreateOrder;
import dev.onceward.systemtests.fixture.CliRun;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.Behaviour;
import dev.onceward.systemtests.pack.Probe;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailingHandlerTest {
    @AutoClose
    private static final Site SITE = new Site();

    private static Service processor;

    @BeforeAll
    static void start() {
        processor = SITE.processor(SITE.launch
                        .with("onceward.handlers.attempts", 3)
                        .with("onceward.handlers.backoff", "100ms")
                        .with("onceward.handlers.time-limit", "1s")
                        .with("onceward.handlers.types.create-order.backoff", "1m"))
                .awaitReady();
    }

    @Test
    void ofABatchWithManyBadCommandsEachIsParkedAndEveryOtherCompletes() {
        var random = new Random(7);
        List<Behaviour> behaviours = Stream.generate(() -> random.nextInt(3) == 0 ? THROW : SUCCEED)
                .limit(60)
                .toList();
        List<UUID> ids = SITE.recordQuietly(
                Probe.BATCHED, behaviours.stream().map(Behaviour::json).toArray(String[]::new));

        SITE.deliver(Probe.BATCHED, 0, ids);

        for (int i = 0; i < ids.size(); i++) {
            boolean good = behaviours.get(i) == SUCCEED;
            SITE.awaitState(ids.get(i), good ? "succeeded" : "parked");
            assertThat(SITE.effects(ids.get(i))).isEqualTo(good ? 1 : 0);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "THROW, Told to throw",
        "RETURN_NULL, no outcome",
        "SWALLOW_SQL_ERROR, transaction is aborted",
        "HANG, No outcome within",
        "HANG_IN_SQL, No outcome within"
    })
    void theSeventhOfTenIsParkedAndNineComplete(Behaviour bad, String error) {
        Map<CommandType<?, ?>, List<UUID>> batches = new HashMap<>();
        for (CommandType<?, ?> kind : List.of(Probe.SINGLE, Probe.BATCHED)) {
            batches.put(
                    kind,
                    SITE.recordQuietly(
                            kind,
                            IntStream.range(0, 10)
                                    .mapToObj(i -> (i == 6 ? bad : SUCCEED).json())
                                    .toArray(String[]::new)));
            SITE.deliver(kind, 0, batches.get(kind));
        }
        for (List<UUID> ids : batches.values()) {
            UUID seventh = ids.get(6);
            SITE.awaitOneEffectEach(
                    ids.stream().filter(id -> !id.equals(seventh)).toList());
            assertThat(SITE.recordOf(ids.get(0))).containsEntry("attempts", 1);
            SITE.awaitState(seventh, "parked");
            assertThat(SITE.recordOf(seventh))
                    .containsEntry("attempts", 3)
                    .extractingByKey("last_error")
                    .asString()
                    .contains(error);
            assertThat(SITE.effects(seventh)).isZero();
        }
        SITE.awaitNoLag();
    }

    @Test
    void whatABatchWritesForACommandThatItRejectsIsUndone() {
        List<UUID> ids = SITE.recordQuietly(Probe.BATCHED, SUCCEED.json(), Behaviour.REJECT.json(), SUCCEED.json());

        SITE.deliver(Probe.BATCHED, 0, ids);

        SITE.awaitState(ids.get(1), "rejected");
        assertThat(ids).extracting(SITE::effects).containsExactly(1L, 0L, 1L);
    }

    @Test
    void aFailedBatchAndAFailedHookAreCountedAndLoggedWithoutTheirMessages() {
        List<UUID> ids = SITE.recordQuietly(
                Probe.BATCHED, THROW.json("card-4111"), Behaviour.THROW_AFTER_COMMIT.json("card-4111"));

        SITE.deliver(Probe.BATCHED, 0, ids);

        SITE.awaitOneEffectEach(ids.subList(1, 2));
        eventually(() ->
                assertThat(processor.metric("onceward_hooks_failed_total")).isOne());
        assertThat(processor.metric("onceward_batches_failed_total")).isPositive();
        assertThat(processor.log())
                .contains(
                        "A batch of",
                        "An after-commit hook of batched-probe failed",
                        "\tat dev.onceward.systemtests.pack.ProbePack")
                .doesNotContain("card-4111");
    }

    @Test
    void aFailureIsRetried() {
        UUID id = SITE.run(Probe.BATCHED, THROW_TWICE.json());
        SITE.awaitOneEffectEach(List.of(id));
        assertThat(SITE.recordOf(id)).containsEntry("attempts", 3);
    }

    @Test
    void theBackOffIsOnTheRecordWithJitterAndNoMessageShortensIt() {
        List<UUID> ids = SITE.recordQuietly(
                CreateOrder.TYPE, Collections.nCopies(10, order(-1)).toArray(String[]::new));
        for (int round = 0; round < 2; round++) {
            SITE.deliver(CreateOrder.TYPE, 0, ids);
            SITE.awaitNoLag();
        }
        assertThat(ids).extracting(id -> SITE.recordOf(id).get("attempts")).containsOnly(1);
        List<Double> pauses = SITE.database
                .jdbc()
                .sql(
                        "select extract(epoch from run_at - created_at) from onceward.unfinished u join onceward.commands using (id) where u.type = 'create-order'")
                .query(Double.class)
                .list();
        assertThat(pauses).allSatisfy(pause -> assertThat(pause).isBetween(30.0, 75.0));
        assertThat(Collections.max(pauses) - Collections.min(pauses)).isGreaterThan(3);
        assertThat(processor.log()).as("the row that the database refused").doesNotContain("Failing row");
    }

    @Test
    void anOperatorRetriesOrRejectsAParkedCommand() {
        UUID mended = SITE.run(Probe.SINGLE, THROW.json());
        UUID hopeless = SITE.run(Probe.SINGLE, THROW.json());
        List.of(mended, hopeless).forEach(id -> SITE.awaitState(id, "parked"));
        assertThat(CliRun.on(SITE, "stuck").output(0))
                .contains(mended.toString(), hopeless.toString(), "Told to throw");
        SITE.database
                .jdbc()
                .sql("update onceward.commands set request = ? where id = ?")
                .params(SUCCEED.json().getBytes(UTF_8), mended)
                .update();

        CliRun.on(SITE, "retry", mended, "--reason", "Mended", "--operator", "olga")
                .output(0);
        SITE.awaitOneEffectEach(List.of(mended));
        assertThat(CliRun.on(SITE, "reject", mended, hopeless, "--reason", "Hopeless", "--operator", "olga")
                        .output(1))
                .contains(mended + ": unchanged", hopeless + ": done");
        SITE.awaitState(hopeless, "rejected");
        assertThat(SITE.database
                        .jdbc()
                        .sql("select concat_ws(' ', action, operator, reason) from onceward.interventions")
                        .query(String.class)
                        .list())
                .containsExactly("retry olga Mended", "reject olga Hopeless");
    }
}
