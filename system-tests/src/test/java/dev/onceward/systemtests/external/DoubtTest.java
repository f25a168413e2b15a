package dev.onceward.systemtests.external;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.joinAll;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.onceward.dev.insurer.Mischief;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.runtime.json.Json;
import dev.onceward.systemtests.fixture.Agency;
import dev.onceward.systemtests.fixture.Agency.Kind;
import dev.onceward.systemtests.fixture.CliRun;
import dev.onceward.systemtests.pack.ProbePack;
import dev.onceward.systemtests.pack.Sabotage;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DoubtTest extends WithAgency {

    @ParameterizedTest
    @EnumSource(names = {"ACT_AND_DROP_REPLY", "ACT_AND_FAIL", "ACT_AND_LAG_ON_LOOK_UPS", "ACT_SLOWLY_AND_DROP_REPLY"})
    void aLostPolicyIsLookedUpAndNotSentAgain(Mischief mischief) {
        UUID id = AGENCY.submit(Kind.CAN_BE_ASKED, key, mischief);
        AGENCY.awaitDoneOnce(Kind.CAN_BE_ASKED, id);
        assertThat(ledger.requests(id)).isOne();
    }

    @Test
    void aPolicyThatWasNeverReceivedIsSentAgainOnlyAfterTheSettlingTime() {
        UUID id = AGENCY.submit(Kind.CAN_BE_ASKED, key, Mischief.DROP_REQUEST);
        AGENCY.awaitLeftForOperator(Kind.CAN_BE_ASKED, id);
        await().during(Duration.ofSeconds(1)).until(() -> ledger.requests(id) == 1);
        AGENCY.sql("update onceward.unfinished set call_ends_at = call_ends_at - interval '1 hour' where id = ?", id);
        AGENCY.awaitDoneOnce(Kind.CAN_BE_ASKED, id);
    }

    @Test
    void aLostPaymentIsSentAgainWithItsReferenceAsOftenAsItTakes() {
        UUID id = AGENCY.submit(
                Kind.DEDUPLICATES, key, Mischief.ACT_AND_DROP_REPLY, Mischief.FAIL, Mischief.ACT_AND_FAIL);
        AGENCY.awaitDoneOnce(Kind.DEDUPLICATES, id);
        assertThat(ledger.requests(id)).isEqualTo(4);
    }

    @Test
    void aPaymentIsNotSentAgainOnceItsWindowHasClosed() {
        AGENCY.insurer.usually(() -> Mischief.ACT_AND_DROP_REPLY, Duration.ZERO);
        UUID id = AGENCY.submit(Kind.DEDUPLICATES, key);
        SITE.awaitState(id, "awaiting_verification");
        AGENCY.sql("update onceward.unfinished set in_doubt_since = now() - interval '23:59:58' where id = ?", id);
        AGENCY.awaitLeftForOperator(Kind.DEDUPLICATES, id);
        int sent = ledger.requests(id);
        mendTheInsurer();

        assertThat(AGENCY.operator.retry(id, Agency.OLGA)).isTrue();
        AGENCY.awaitLeftForOperator(Kind.DEDUPLICATES, id);
        assertThat(ledger.requests(id)).isEqualTo(sent);
    }

    @Test
    void aLostQuoteWaitsForAVerdictAndABadVerdictCanBeReplaced() {
        UUID id = AGENCY.submit(Kind.NEITHER, key, Mischief.ACT_AND_DROP_REPLY);
        AGENCY.awaitLeftForOperator(Kind.NEITHER, id);
        assertThat(AGENCY.operator.reject(id, Agency.OLGA)).isFalse();
        assertThat(AGENCY.operator.happened(id, Json.MAPPER.readTree("{\"number\":1}"), Agency.OLGA))
                .isTrue();
        SITE.awaitState(id, "parked");

        CliRun.on(
                        SITE,
                        "verdict",
                        id,
                        "--happened",
                        "{\"quoteNumber\":\"Q-7\",\"premium\":777}",
                        "--reason",
                        "In their portal")
                .output(0);
        AGENCY.awaitDoneOnce(Kind.NEITHER, id);
        assertThat(client.get("/commands/" + id).text("/result/premium")).isEqualTo("777");
    }

    @Test
    void anOperatorsResendIsForOneCall() {
        UUID id = AGENCY.submit(Kind.NEITHER, key, Mischief.DROP_REQUEST, Mischief.FAIL);
        for (int sent = 1; sent <= 2; sent++) {
            AGENCY.awaitLeftForOperator(Kind.NEITHER, id);
            assertThat(ledger.requests(id)).isEqualTo(sent);
            assertThat(AGENCY.operator.sendAgain(id, Agency.OLGA)).isTrue();
        }
        AGENCY.awaitDoneOnce(Kind.NEITHER, id);
    }

    @Test
    void aCallThatNeverLeftCostsNoAttemptAndRaisesNoDoubt() {
        AGENCY.insurer.goDown();
        double before = calls();
        UUID id = AGENCY.submit(Kind.NEITHER, key);
        eventually(() -> assertThat(calls()).isGreaterThan(before + 3));
        SITE.awaitState(id, "pending");

        AGENCY.insurer.comeBack();
        AGENCY.awaitDoneOnce(Kind.NEITHER, id);
        assertThat(SITE.recordOf(id)).containsEntry("attempts", 1);
    }

    @Test
    void aCommandWhoseCallsNeverLeaveIsListedAsStuckAndCanBeCancelled() {
        AGENCY.insurer.goDown();
        UUID id = AGENCY.submit(Kind.CAN_BE_ASKED, key);
        eventually(() -> assertThat(SITE.recordOf(id).get("last_error")).isNotNull());
        assertThat(CliRun.on(SITE, "stuck").output(0)).contains(id.toString());

        // It is too late for the moment that each try takes.
        eventually(() -> assertThat(client.send("POST", "/commands/" + id + "/cancel", null)
                        .join()
                        .text("/problem/code"))
                .isEqualTo("cancelled"));

        assertThat(SITE.database.count("select count(*) from quote_reservations where command_id = ?", id))
                .isZero();
        assertThat(ledger.requests(id)).isZero();
    }

    @Test
    void aVerdictThatDoesNotFitTheAnswerIsRefusedByItsMembers() {
        UUID id = AGENCY.submit(Kind.NEITHER, key, Mischief.ACT_AND_DROP_REPLY);
        AGENCY.awaitLeftForOperator(Kind.NEITHER, id);

        assertThat(CliRun.on(
                                SITE,
                                "verdict",
                                id,
                                "--reason",
                                "Phoned",
                                "--happened",
                                "{\"quoteNumber\":\"\",\"premium\":-5,\"premum\":5}")
                        .output(1))
                .contains("/quoteNumber", "/premium", "/premum");
        assertThat(SITE.recordOf(id)).containsEntry("state", "awaiting_verification");
    }

    @Test
    void whenSettleThrowsTheProviderIsNeitherCalledAgainNorOverruled() {
        String request = AGENCY.newRequest(Kind.DEDUPLICATES);
        AGENCY.sql("alter table payments add constraint broken check (false) not valid");
        UUID id = client.post("/payments", key, request).commandId();
        SITE.awaitState(id, "parked");
        assertThat(List.of(
                        AGENCY.operator.reject(id, Agency.OLGA),
                        AGENCY.operator.didNotHappen(id, Agency.OLGA),
                        AGENCY.operator.sendAgain(id, Agency.OLGA),
                        AGENCY.operator.cancel(id)))
                .containsOnly(false);

        AGENCY.sql("alter table payments drop constraint broken");
        AGENCY.operator.retry(id, Agency.OLGA);
        AGENCY.awaitDoneOnce(Kind.DEDUPLICATES, id);
        assertThat(ledger.requests(id)).isOne();
    }

    @Test
    void aReplyAfterTheLeaseSettlesADoubtOrRaisesAnAlert() {
        UUID stillInDoubt;
        UUID judged;
        try (var gate = SITE.hold(ProbePack.GATE)) {
            stillInDoubt = AGENCY.submit(Kind.NEITHER, Sabotage.GATE_BEFORE_CALL.newKey());
            judged = AGENCY.submit(Kind.NEITHER, Sabotage.GATE_BEFORE_CALL.newKey());
            SITE.awaitState(judged, "awaiting_verification");
            assertThat(AGENCY.operator.didNotHappen(judged, Agency.OLGA))
                    .as("a verdict while the lease runs")
                    .isFalse();
            AGENCY.awaitLeftForOperator(Kind.NEITHER, judged);
            assertThat(AGENCY.operator.didNotHappen(judged, Agency.OLGA)).isTrue();
            SITE.awaitState(judged, "rejected");
        }
        AGENCY.awaitDoneOnce(Kind.NEITHER, stillInDoubt);
        eventually(() -> assertThat(PROCESSOR.metric("onceward_evidence_contradictions_total"))
                .isOne());
        assertThat(AGENCY.evidence(judged))
                .singleElement()
                .asString()
                .startsWith("succeeded")
                .endsWith(" t");
        assertThat(SITE.recordOf(judged)).containsEntry("state", "rejected");
        // The API saw none of it, so its gauge can rest only on the rows.
        eventually(() ->
                assertThat(AGENCY.api.metric("onceward_commands_contradicted")).isOne());
        CliRun.on(SITE, "acknowledge", judged, "--reason", "The insurer withdrew it")
                .output(0);
        eventually(() ->
                assertThat(AGENCY.api.metric("onceward_commands_contradicted")).isZero());
    }

    @Test
    void aProviderThatHangsHoldsNoOtherTypeNoOffsetAndNoConnection() {
        String request = AGENCY.newRequest(Kind.DEDUPLICATES);
        AGENCY.insurer.usually(() -> Mischief.HANG, Duration.ZERO);
        List<UUID> ids = joinAll(60, i -> client.postAsync("/payments", newKey(), request)).stream()
                .map(Reply::commandId)
                .toList();
        assertThat(waiting.post("/orders", key, order(1)).status()).isEqualTo(201);
        SITE.awaitNoLag();
        eventually(() ->
                assertThat(PROCESSOR.metric("hikaricp_connections_active")).isZero());
        LongSupplier leases = () -> SITE.database.count(
                "select count(*) from onceward.unfinished where type = 'collect-payment' and lease is not null");
        eventually(() -> assertThat(leases.getAsLong()).isEqualTo(8));
        await("eight at a time")
                .during(Duration.ofSeconds(1))
                .failFast(() -> leases.getAsLong() > 8)
                .until(() -> true);

        mendTheInsurer();
        ids.forEach(id -> AGENCY.awaitDoneOnce(Kind.DEDUPLICATES, id));
    }

    private static double calls() {
        return PROCESSOR.metric("onceward_commands_entered_total{state=\"calling\",type=\"start-quote\"}");
    }
}
