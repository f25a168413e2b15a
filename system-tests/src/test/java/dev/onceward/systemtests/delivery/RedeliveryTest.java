package dev.onceward.systemtests.delivery;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.pack.Behaviour.DEADLOCK;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static dev.onceward.systemtests.pack.Behaviour.THROW_TWICE;
import static dev.onceward.systemtests.pack.Behaviour.WAIT_AT_GATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Service;
import dev.onceward.handler.CommandType;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.Probe;
import dev.onceward.systemtests.pack.ProbePack;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Two processors with two partitions each, and messages that the tests write themselves. */
class RedeliveryTest {
    @AutoClose
    private static final Site SITE = new Site();

    @BeforeAll
    static void startTwoProcessors() {
        Launch purging = SITE.launch
                .with("onceward.retention.purge-interval", "50ms")
                // Long enough that a repeated message still finds a request that it could run.
                .with("onceward.retention.results", "2s")
                .with("onceward.handlers.time-limit", "1m");
        List.of(SITE.processor(purging), SITE.processor(purging)).forEach(Service::awaitReady);
        eventually(() -> assertThat(SITE.topic.owners()).isEqualTo(2));
    }

    static List<CommandType<Probe, Probe>> kinds() {
        return List.of(Probe.SINGLE, Probe.BATCHED);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void twiceInOneBatch(CommandType<Probe, Probe> kind) {
        UUID id = SITE.recordQuietly(kind, SUCCEED.json()).get(0);
        SITE.deliver(kind, 0, List.of(id, id));
        SITE.awaitNoLag();
        SITE.awaitOneEffectEach(List.of(id));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void inTwoBatches(CommandType<Probe, Probe> kind) {
        UUID id = SITE.run(kind, SUCCEED.json());
        SITE.awaitNoLag();
        SITE.deliver(kind, 0, List.of(id));
        SITE.awaitNoLag();
        SITE.awaitOneEffectEach(List.of(id));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void inTwoProcessorsAtOnceAndNoOffsetMovesBeforeTheCommit(CommandType<Probe, Probe> kind) {
        List<UUID> ids = SITE.recordQuietly(kind, WAIT_AT_GATE.json());
        try (var gate = SITE.hold(ProbePack.GATE)) {
            long held = SITE.deliver(kind, 0, ids).offset();
            SITE.awaitBlocked(1);
            for (int partition : List.of(1, 3)) {
                long repeat = SITE.deliver(kind, partition, ids).offset();
                eventually(() -> assertThat(SITE.topic.committed(partition)).isGreaterThan(repeat));
            }
            assertThat(SITE.topic.committed(0)).isLessThanOrEqualTo(held);
        }
        SITE.awaitNoLag();
        SITE.awaitOneEffectEach(ids);
    }

    @Test
    void inOppositeOrdersBesideRetriesTheRelayAndThePurge() {
        List<UUID> ids = SITE.record(
                Probe.BATCHED,
                IntStream.range(0, 200)
                        .mapToObj(i -> (i % 10 == 0 ? THROW_TWICE : SUCCEED).json())
                        .toList());
        SITE.database
                .jdbc()
                .sql("update onceward.unfinished set in_flight = false, publish_at = now()")
                .update();
        List<UUID> reversed = new ArrayList<>(ids);
        Collections.reverse(reversed);
        SITE.topic.write(IntStream.range(0, 4)
                .boxed()
                .flatMap(partition -> (partition % 3 == 0 ? ids : reversed)
                        .stream().map(id -> SITE.topic.messageFor(id, "batched-probe", partition)))
                .toList());
        SITE.awaitNoLag();
        SITE.awaitOneEffectEach(ids);
    }

    @Test
    void aDeadlockIsRetriedAtNoCost() {
        List<UUID> ids = SITE.recordQuietly(Probe.SINGLE, DEADLOCK.json(""), DEADLOCK.json("x"));
        try (var gate = SITE.hold(ProbePack.GATE)) {
            SITE.deliver(Probe.SINGLE, 0, ids);
            SITE.awaitBlocked(2);
        }
        SITE.awaitOneEffectEach(ids);
        assertThat(ids).extracting(id -> SITE.recordOf(id).get("attempts")).containsOnly(1);
    }

    @Test
    void commandsThatArriveTogetherShareOneTransaction() {
        List<UUID> ids = SITE.recordQuietly(
                Probe.BATCHED, Collections.nCopies(30, SUCCEED.json()).toArray(String[]::new));
        SITE.deliver(Probe.BATCHED, 0, ids);
        SITE.awaitOneEffectEach(ids);
        assertThat(SITE.database.count(
                        "select count(distinct transaction_id) from effects where command_id >= ?", ids.get(0)))
                .isOne();
    }
}
