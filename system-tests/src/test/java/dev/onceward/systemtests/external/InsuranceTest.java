package dev.onceward.systemtests.external;

import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.joinAll;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.dev.insurer.Ledger;
import dev.onceward.dev.insurer.Mischief;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.insurance.IssuePolicy;
import dev.onceward.systemtests.fixture.Agency.Kind;
import dev.onceward.systemtests.fixture.CliRun;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.ProbePack;
import dev.onceward.systemtests.pack.Sabotage;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InsuranceTest extends WithAgency {

    @Test
    void aCustomerGetsAQuoteAPolicyAndPays() {
        String customer = "{\"name\":\"Çağla 王\",\"nationalId\":\"" + key + "\"}";
        String customerId = waiting.post("/customers", key, customer).text("/customerId");
        assertProblem(
                waiting.post("/customers", newKey(), customer.replace(key, " " + key + " ")), 422, "customer-exists");
        assertThat(Site.client(AGENCY.api, "rival", "s")
                        .waiting(25)
                        .post("/customers", key, customer)
                        .status())
                .isEqualTo(201);

        Reply quote = waiting.post("/quotes", key, "{\"customerId\":\"" + customerId + "\",\"branch\":\"traffic\"}");
        Reply policy = waiting.post("/policies", key, "{\"quoteId\":\"" + quote.text("/quoteId") + "\"}");
        Reply payment = waiting.post(
                "/payments",
                key,
                "{\"policyId\":\"" + policy.text("/policyId") + "\",\"amount\":" + quote.text("/premium") + "}");
        assertThat(quote.json().propertyNames()).containsExactly("quoteId", "premium");
        assertThat(policy.json().propertyNames()).containsExactly("policyId", "policyNumber");
        assertThat(payment.json().propertyNames()).containsExactly("paymentId", "transactionId");
        assertThat(ledger.entries(policy.commandId()))
                .extracting(Ledger.Entry::number)
                .containsExactly(policy.text("/policyNumber"));
        String transaction = payment.text("/transactionId");
        assertThat(AGENCY.evidence(payment.commandId()))
                .containsExactly("succeeded 201 " + transaction + " {\"transactionId\":\"" + transaction + "\"} f");
    }

    @Test
    void oneKeyForTwoBranchesGets409() {
        String casco = AGENCY.newRequest(Kind.NEITHER);
        waiting.post("/quotes", key, casco);
        assertProblem(waiting.post("/quotes", key, casco.replace("casco", "dask")), 409, "key-reused");
        assertThat(waiting.post("/quotes", newKey(), casco.replace("casco", "dask"))
                        .status())
                .isEqualTo(201);
        assertThat(waiting.post("/quotes", newKey(), casco.replace("casco", "life"))
                        .text("/detail"))
                .contains("/branch", "traffic");
    }

    @Test
    void manyKeysForOneQuoteGiveOnePolicy() {
        String request = AGENCY.newRequest(Kind.CAN_BE_ASKED);
        List<Reply> replies = joinAll(20, i -> waiting.postAsync("/policies", newKey(), request));
        assertThat(replies)
                .filteredOn(reply -> reply.status() != 201)
                .hasSize(19)
                .allSatisfy(reply -> assertProblem(reply, 422, "quote-taken"));
        assertThat(replies.stream()
                        .mapToInt(reply -> ledger.requests(reply.commandId()))
                        .sum())
                .isOne();
    }

    @ParameterizedTest
    @CsvSource({"NEITHER, customer-not-found", "CAN_BE_ASKED, quote-not-found", "DEDUPLICATES, policy-not-found"})
    void anotherTenantsIdIsNotFound(Kind kind, String code) {
        String request = AGENCY.newRequest(kind);
        Reply rival = Site.client(AGENCY.api, "rival", "s").waiting(25).post(kind.path, key, request);
        assertProblem(rival, 422, code);
        assertThat(ledger.requests(rival.commandId())).isZero();
        assertThat(waiting.post(kind.path, key, request).status()).isEqualTo(201);
    }

    @Test
    void aRefusalKeepsItsEvidenceAndReleasesTheReservation() {
        String request = AGENCY.newRequest(Kind.CAN_BE_ASKED);
        AGENCY.insurer.next("/policies", Mischief.REFUSE);
        Reply refused = waiting.post("/policies", key, request);
        assertProblem(refused, 422, "risk-declined");
        assertThat(AGENCY.evidence(refused.commandId()))
                .singleElement()
                .asString()
                .matches("rejected risk-declined POL-\\w+ \\{.*} f");
        assertThat(waiting.post("/policies", newKey(), request).status()).isEqualTo(201);

        String age = "update onceward.outcomes set completed_at = now() - ?::interval where id = ?";
        AGENCY.sql(age, "8 days", refused.commandId());
        eventually(() -> assertThat(AGENCY.evidence(refused.commandId()))
                .singleElement()
                .asString()
                .matches("rejected risk-declined POL-\\w+ f"));
        AGENCY.sql(age, "31 days", refused.commandId());
        eventually(() -> assertThat(AGENCY.evidence(refused.commandId())).isEmpty());
    }

    @Test
    void aVerdictReleasesTheReservationAndIsStoredWithWhoAndWhy() {
        String request = AGENCY.newRequest(Kind.CAN_BE_ASKED);
        AGENCY.insurer.next("/policies", Mischief.FAIL);
        UUID id = client.post("/policies", key, request).commandId();
        AGENCY.awaitLeftForOperator(Kind.CAN_BE_ASKED, id);
        assertProblem(waiting.post("/policies", newKey(), request), 422, "quote-taken");
        assertProblem(client.send("POST", "/commands/" + id + "/cancel", null).join(), 409, "too-late");
        assertThat(client.get("/commands?state=awaiting_verification").body()).contains(key);

        CliRun.on(SITE, "verdict", id, "--did-not-happen", "--reason", "By phone", "--operator", "olga")
                .output(0);
        assertProblem(waiting.post("/policies", key, request), 422, "not-carried-out");
        assertThat(waiting.post("/policies", newKey(), request).status()).isEqualTo(201);
        assertThat(SITE.database
                        .jdbc()
                        .sql(
                                "select concat_ws(' ', action, operator, reason, made_at > now() - interval '1 minute') from onceward.interventions where command_id = ?")
                        .param(id)
                        .query(String.class)
                        .list())
                .containsExactly("did-not-happen olga By phone t");
    }

    @Test
    void aCancelThatRacesPrepareEitherWinsWholeOrLoses() {
        UUID id;
        CompletableFuture<Reply> cancel;
        try (var gate = SITE.hold(ProbePack.GATE)) {
            id = AGENCY.submit(Kind.CAN_BE_ASKED, Sabotage.GATE_IN_PREPARE.newKey());
            SITE.awaitBlocked(1);
            cancel = client.send("POST", "/commands/" + id + "/cancel", null);
            SITE.awaitBlocked(2);
        }
        assertProblem(cancel.join(), 409, "too-late");
        AGENCY.awaitDoneOnce(Kind.CAN_BE_ASKED, id);

        String request = AGENCY.newRequest(Kind.CAN_BE_ASKED);
        List<UUID> early = SITE.recordQuietly(IssuePolicy.TYPE, request);
        assertThat(client.send("POST", "/commands/" + early.get(0) + "/cancel", null)
                        .join()
                        .status())
                .isEqualTo(200);
        SITE.deliver(IssuePolicy.TYPE, 0, early);
        SITE.awaitNoLag();
        assertThat(ledger.requests(early.get(0))).isZero();
        assertThat(waiting.post("/policies", key, request).status()).isEqualTo(201);
    }
}
