package dev.onceward.systemtests.outages;

import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.DatabaseAddress;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Service;
import dev.onceward.systemtests.fixture.Servers;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.Probe;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UnfitDatabaseTest {
    private static final String USER = "service_" + UUID.randomUUID().toString().substring(0, 8);

    @AutoClose
    private static final Site SITE = new Site();

    private static Launch withoutOwnership;
    private static Service api;
    private static Service processor;

    @BeforeAll
    static void startAsAUserWhoOwnsNothing() {
        SITE.readyProcessor().kill();
        sql("create role " + USER + " login password 'secret'; grant usage on schema onceward to " + USER);
        var address = new DatabaseAddress(SITE.database.url(), USER, "secret");
        withoutOwnership = new Launch(
                        address, SITE.launch.bootstrapServers(), SITE.launch.jvmOptions(), SITE.launch.settings())
                .with("onceward.migrations.enabled", false);
        grantAll();
        api = SITE.api(withoutOwnership);
        processor = SITE.processor(withoutOwnership);
    }

    @BeforeEach
    void mend() {
        grantAll();
        List.of(api, processor).forEach(Service::awaitReady);
    }

    @Test
    void aMissingGrantStopsAStartAndTakesARunningServiceOutUntilItIsGiven() {
        sql("revoke insert on onceward.outcomes from " + USER);
        UUID id = SITE.run(Probe.SINGLE, SUCCEED.json());

        eventually(() -> assertThat(processor.isReady()).isFalse());
        eventually(() -> assertThat(processor.log()).contains("insert on onceward.outcomes"));
        assertStartIsRefused(withoutOwnership, "lacks the grants insert on onceward.outcomes");

        grantAll();
        SITE.awaitOneEffectEach(List.of(id));
        assertThat(SITE.recordOf(id)).containsEntry("attempts", 1);
    }

    @Test
    void aDatabaseThatCannotHoldEveryTextStopsTheStart() {
        sql("create database " + USER + " template template0 encoding 'LATIN1' locale 'C'");

        assertStartIsRefused(
                SITE.launch.with("spring.datasource.url", SITE.database.url().replaceFirst("onceward_\\w+", USER)),
                "encoding is LATIN1");
    }

    // As on a demoted primary, the open connections stay read-only when new ones no longer are.
    @Test
    void healthTellsOfAReadOnlyDatabaseAndThePoolFindsTheWritableOne() {
        sql("alter role " + USER + " set default_transaction_read_only = on");
        SITE.database.count(
                "select count(pg_terminate_backend(pid, 5000)) from pg_stat_activity where usename = ?", USER);
        ApiClient client = ApiClient.of(api.address(), Servers.STACK.issuer().token("acme", "alice"));
        String key = newKey();

        eventually(
                () -> assertThat(client.get("/commands?state=parked").status()).isEqualTo(200));
        eventually(() -> assertThat(List.of(api, processor)).noneMatch(Service::isReady));
        assertProblem(client.post("/orders", key, order(1)), 503, "unavailable");

        sql("alter role " + USER + " reset default_transaction_read_only");
        eventually(() -> assertThat(
                        client.waiting(5).post("/orders", key, order(1)).status())
                .isIn(200, 201));
    }

    private static void assertStartIsRefused(Launch launch, String reason) {
        Service refused = SITE.processor(launch);
        eventually(() -> assertThat(refused.isAlive()).isFalse());
        assertThat(refused.log()).contains(reason);
    }

    private static void grantAll() {
        sql("grant select, insert, update, delete on all tables in schema onceward, public to " + USER);
    }

    private static void sql(String statement) {
        SITE.database.jdbc().sql(statement).update();
    }
}
