package dev.onceward.systemtests.external;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.onceward.dev.faults.FaultProxy;
import dev.onceward.dev.insurer.Mischief;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Service;
import dev.onceward.systemtests.fixture.Agency;
import dev.onceward.systemtests.fixture.Agency.Kind;
import dev.onceward.systemtests.fixture.CliRun;
import dev.onceward.systemtests.pack.ProbePack;
import dev.onceward.systemtests.pack.Sabotage;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ExternalCrashTest {
    @AutoClose
    private final Agency agency = new Agency();

    @Test
    void aCrashAtAnyStepLeavesAtMostOneEffectWithAnyKindOfProvider() {
        Service processor = agency.site.processor(agency.launch);
        Map<Sabotage, Map<Kind, UUID>> commands = new EnumMap<>(Sabotage.class);
        for (Sabotage crash : EnumSet.range(Sabotage.HALT_IN_PREPARE, Sabotage.HALT_AFTER_SETTLE)) {
            processor.awaitReady();
            // So that the crash cuts off no earlier call.
            eventually(() -> assertThat(
                            agency.site.database.count(
                                    "select count(*) from onceward.unfinished where state <> 'awaiting_verification' or type = 'collect-payment'"))
                    .isZero());
            commands.put(
                    crash,
                    Arrays.stream(Kind.values())
                            .collect(Collectors.toMap(kind -> kind, kind -> agency.submit(kind, crash.newKey()))));
            eventually(() -> assertThat(processor.isAlive()).isFalse());
            agency.site.topic.evictMembers();
            processor.start();
        }
        commands.forEach((crash, ids) -> ids.forEach((kind, id) -> {
            boolean neverSent = crash == Sabotage.HALT_AFTER_PREPARE || crash == Sabotage.HALT_BEFORE_CALL;
            boolean replyLost = crash == Sabotage.HALT_AFTER_CALL;
            if (kind != Kind.DEDUPLICATES && neverSent) {
                agency.awaitLeftForOperator(kind, id);
                assertThat(agency.insurer.ledger().requests(id)).isZero();
            } else if (kind == Kind.NEITHER && replyLost) {
                agency.awaitLeftForOperator(kind, id);
                assertThat(agency.insurer.ledger().entries(id)).hasSize(1);
            } else {
                agency.awaitDoneOnce(kind, id);
                assertThat(agency.insurer.ledger().requests(id) > 1).isEqualTo(kind == Kind.DEDUPLICATES && replyLost);
            }
        }));
    }

    @Test
    void aWorkerThatIsPausedPastItsLeaseDoesNotCall() {
        Launch patient = agency.launch.with("onceward.handlers.time-limit", "30s");
        agency.site.processor(patient).awaitReady();
        UUID id;
        try (var gate = agency.site.hold(ProbePack.GATE)) {
            id = agency.submit(Kind.NEITHER, Sabotage.GATE_AFTER_PREPARE.newKey());
            agency.site.awaitBlocked(1);
            // The database's clock is moved past the lease, and the worker's own past the time to start in.
            agency.sql("update onceward.unfinished set run_at = now(), publish_at = now(), call_ends_at = now()");
            agency.awaitLeftForOperator(Kind.NEITHER, id);
            assertThat(agency.operator.didNotHappen(id, Agency.OLGA)).isTrue();
            await().during(Duration.ofSeconds(2))
                    .until(() -> agency.insurer.ledger().requests(id) == 0);
        }
        agency.site.awaitState(id, "rejected");
        agency.site.awaitNoLag();
        await().during(Duration.ofSeconds(1))
                .until(() -> agency.insurer.ledger().requests(id) == 0);
    }

    @Test
    void anUnacknowledgedPrepareAndADeployLeaveNoDoubt() {
        try (var proxy = new FaultProxy(agency.site.database.socket())) {
            Service processor = agency.site
                    .processor(agency.launch.atDatabasePort(proxy.port()))
                    .awaitReady();
            proxy.loseReplyAround("COMMIT");
            UUID unacknowledged = agency.submit(Kind.NEITHER, newKey());
            agency.awaitDoneOnce(Kind.NEITHER, unacknowledged);
            assertThat(proxy.isWaitingToLoseReply()).isFalse();

            agency.insurer.usually(() -> Mischief.NONE, Duration.ofSeconds(2));
            UUID underWay = agency.submit(Kind.NEITHER, newKey());
            agency.site.awaitState(underWay, "calling");
            processor.close();
            agency.awaitDoneOnce(Kind.NEITHER, underWay);
        }
    }

    @Test
    void afterARestoreEveryUnfinishedExternalCommandAwaitsVerification() {
        Service processor = agency.site.processor(agency.launch).awaitReady();
        UUID lost = agency.submit(Kind.CAN_BE_ASKED, newKey());
        agency.awaitDoneOnce(Kind.CAN_BE_ASKED, lost);
        processor.close();
        UUID pending = agency.submit(Kind.NEITHER, newKey());
        agency.sql(
                "delete from onceward.outcomes; delete from onceward.evidence; delete from policies; delete from quote_reservations");
        agency.sql("delete from onceward.commands where id = ?", lost);

        CliRun.on(agency.site, "replay", "--restore", "--from", Instant.now().minusSeconds(600))
                .output(0);
        processor.start();
        agency.site.awaitNoLag();
        assertThat(List.of(lost, pending))
                .allSatisfy(id -> assertThat(agency.site.recordOf(id))
                        .containsEntry("state", "awaiting_verification")
                        .containsEntry("run_at", null));

        assertThat(agency.operator.retry(lost, Agency.OLGA)).isTrue();
        assertThat(agency.operator.sendAgain(pending, Agency.OLGA)).isTrue();
        agency.awaitDoneOnce(Kind.CAN_BE_ASKED, lost);
        agency.awaitDoneOnce(Kind.NEITHER, pending);
    }
}
