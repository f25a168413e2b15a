package dev.onceward.systemtests.outages;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.onceward.dev.faults.FaultProxy;
import dev.onceward.dev.faults.Standby;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.Postgres;
import dev.onceward.embedded.Service;
import dev.onceward.embedded.Stack;
import dev.onceward.insurance.StartQuote;
import dev.onceward.systemtests.fixture.Agency;
import dev.onceward.systemtests.fixture.Agency.Kind;
import dev.onceward.systemtests.fixture.CliRun;
import dev.onceward.systemtests.fixture.Servers;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.Probe;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real standby takes over while an API and a processor run. Each test leaves the next a new primary. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FailoverTest {
    @AutoClose
    private final Stack databases =
            Stack.temporary(List.of(), Servers.STACK.logs().resolve("failover"));

    private Postgres primary = databases.startPostgres();

    @AutoClose
    private final FaultProxy address = new FaultProxy(primary.address().socket());

    @AutoClose
    private final Agency agency = new Agency(new Site(primary.address().atPort(address.port())));

    private final Site site = agency.site;
    private final Service processor = site.processor(agency.launch).awaitReady();
    private final ApiClient client = Site.client(agency.api);
    private final ApiClient waiting = client.waiting(25);

    @AfterEach
    void forgetTheLosses() {
        agency.sql("delete from onceward.losses");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterALossyFailoverNoKeyRunsAsNewAndNoProviderActsTwice(boolean servicesRestartToo) {
        String key = newKey();
        String policyRequest = agency.newRequest(Kind.CAN_BE_ASKED);
        Standby standby = new Standby(primary, databases);
        standby.stall();
        Reply policy = waiting.post("/policies", key, policyRequest);
        Reply order = waiting.post("/orders", key, order(1));
        assertThat(List.of(policy.status(), order.status())).containsOnly(201);
        int acts = agency.insurer.ledger().all().size();

        List<Service> restarted = servicesRestartToo ? List.of(agency.api, processor) : List.of();
        restarted.forEach(Service::kill);
        failOver(standby);
        restarted.forEach(Service::start);

        Reply policyRetry = answered(() -> client.post("/policies", key, policyRequest));
        Reply orderRetry = answered(() -> client.post("/orders", key, order(1)));
        assertThat(List.of(policyRetry.location(), orderRetry.location()))
                .containsExactly(policy.location(), order.location());
        assertThat(List.of(policyRetry.text("/state"), orderRetry.text("/state")))
                .containsExactly("awaiting_verification", "parked");
        assertThat(waiting.post("/orders", newKey(), order(1)).status())
                .as("a new key")
                .isEqualTo(201);
        eventually(
                () -> assertThat(processor.metric("onceward_database_losses")).isOne());

        List.of(policy, order).forEach(lost -> agency.operator.retry(lost.commandId(), Agency.OLGA));
        agency.awaitDoneOnce(Kind.CAN_BE_ASKED, policy.commandId());
        site.awaitState(order.commandId(), "succeeded");
        assertThat(site.orders(key)).isOne();
        assertThat(agency.insurer.ledger().all()).hasSize(acts);
    }

    @Test
    void aCallThatTheNewPrimaryKnowsNothingOfIsNotMadeAgain() {
        Standby standby = new Standby(primary, databases);
        UUID quote = site.recordQuietly(StartQuote.TYPE, agency.newRequest(Kind.NEITHER))
                .get(0);
        standby.awaitCaughtUp();
        standby.stall();
        site.deliver(StartQuote.TYPE, 0, List.of(quote));
        site.awaitState(quote, "succeeded");

        // Only the topic is left to tell of the call.
        processor.kill();
        failOver(standby);
        processor.start();
        site.deliver(StartQuote.TYPE, 0, List.of(quote));

        site.awaitNoLag();
        agency.awaitLeftForOperator(Kind.NEITHER, quote);
        assertThat(agency.insurer.ledger().requests(quote)).isOne();
        String loss = site.database
                .jdbc()
                .sql("select id from onceward.losses")
                .query(String.class)
                .single();
        assertThat(CliRun.on(site, "stuck").output(0)).contains(loss, quote.toString());
        CliRun.on(site, "acknowledge", loss, "--reason", "Checked with the insurer")
                .output(0);
        eventually(
                () -> assertThat(agency.api.metric("onceward_database_losses")).isZero());
    }

    @Test
    void aCrashAndAFailoverThatLoseNothingNeedNobody() {
        String key = newKey();
        Reply before = waiting.post("/orders", key, order(1));
        agency.insurer.goDown();
        UUID unfinished = agency.submit(Kind.DEDUPLICATES, key);

        primary.kill();
        primary.start();
        assertThat(answered(() -> client.post("/orders", key, order(1))).body()).isEqualTo(before.body());
        Standby standby = new Standby(primary, databases);
        standby.makeSynchronous();
        failOver(standby);
        assertThat(answered(() -> client.post("/orders", key, order(1))).body()).isEqualTo(before.body());

        agency.insurer.comeBack();
        agency.awaitDoneOnce(Kind.DEDUPLICATES, unfinished);
        assertThat(site.database.count("select count(*) from onceward.losses")).isZero();
    }

    @Test
    void aCommitThatWaitsForAStalledStandbyStaysUnseenPastTheTimeLimit() {
        Standby standby = new Standby(primary, databases);
        standby.makeSynchronous();
        // A processor that has just joined would first write a note of its own.
        site.awaitOneEffectEach(List.of(site.run(Probe.SINGLE, SUCCEED.json())));
        UUID id = site.recordQuietly(Probe.SINGLE, SUCCEED.json()).get(0);
        standby.stall();

        site.deliver(Probe.SINGLE, 0, List.of(id));

        eventually(() -> assertThat(site.database.count(
                        "select count(*) from pg_stat_activity where wait_event = 'SyncRep' and query = 'COMMIT'"))
                .isOne());
        await().during(Duration.ofSeconds(7))
                .until(() -> site.recordOf(id).get("state").equals("pending"));
        failOver(standby);
        answered(() -> client.get("/commands/" + id));
        site.deliver(Probe.SINGLE, 0, List.of(id));
        site.awaitOneEffectEach(List.of(id));
    }

    private void failOver(Standby standby) {
        primary = standby.promote();
        address.retarget(primary.address().socket());
    }

    /** The first answer that is no 503. */
    private static Reply answered(Callable<Reply> request) {
        return await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(20))
                .ignoreExceptions()
                .until(request, reply -> reply.status() != 503);
    }
}
