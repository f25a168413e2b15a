package dev.onceward.dev.chaos;

import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.DatabaseAddress;
import dev.onceward.schema.ScopedKey;
import dev.onceward.systemtests.fixture.Agency;
import dev.onceward.systemtests.fixture.Agency.Kind;
import dev.onceward.systemtests.fixture.Site;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The audit of a chaos run, shown each kind of damage that it is there to find. */
class AuditTest {
    @AutoClose
    private final Agency agency = new Agency();

    private final Excuses excuses = new Excuses();
    private final History history = new History(1, 1, excuses);
    private UUID policy;

    @BeforeEach
    void runOneOrderAndOnePolicy() {
        agency.site.processor(agency.launch);
        ScopedKey key = history.keyOf(0);
        Reply order = Site.client(
                        agency.api, key.caller().tenant(), key.caller().subject())
                .waiting(25)
                .post("/orders", key.key(), order(1).replace("c-42", "0"));
        history.acknowledged(0, order.commandId());
        history.gotResult(0, order.body());
        policy = agency.submit(Kind.CAN_BE_ASKED, newKey());
        agency.awaitDoneOnce(Kind.CAN_BE_ASKED, policy);
    }

    @Test
    void eachKindOfDamageIsABreach() {
        assertThat(breaches()).isEmpty();

        assertBreaches(
                "none doubled",
                () -> agency.sql(
                        "insert into orders select gen_random_uuid(), created_at, tenant, customer_id, external_key from orders"));
        assertBreaches("is the stored one", () -> agency.sql("update onceward.outcomes set body = '{}'"));
        assertBreaches("none lost", () -> agency.sql("delete from onceward.outcomes where id <> ?", policy));
        assertBreaches("two different commands", () -> history.acknowledged(0, UUID.randomUUID()));
        assertBreaches("as the insurer's ledger has it", () -> agency.sql("delete from policies"));
        assertBreaches("done twice", () -> makeTheInsurerIssue(policy));
        assertBreaches("has its command", () -> makeTheInsurerIssue(UUID.randomUUID()));
    }

    private void assertBreaches(String guarantee, Runnable damage) {
        assertThat(breaches()).doesNotContain(guarantee);
        damage.run();
        assertThat(breaches()).contains(guarantee);
    }

    private void makeTheInsurerIssue(UUID reference) {
        new ApiClient(agency.insurer.address(), Map.of())
                .post("/policies", "", "{\"reference\":\"" + reference + "\"}");
    }

    private String breaches() {
        DatabaseAddress database = agency.site.database;
        return Stream.of(
                        new Audit(database, history).guarantees(),
                        new LedgerAudit(database, agency.insurer.ledger(), excuses).guarantees())
                .flatMap(List::stream)
                .filter(guarantee -> !guarantee.held())
                .map(Guarantee::toString)
                .collect(Collectors.joining("\n"));
    }
}
