package dev.onceward.systemtests.external;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Service;
import dev.onceward.embedded.insurer.InsurerSimulator;
import dev.onceward.embedded.insurer.Mischief;
import dev.onceward.schema.Interventions;
import dev.onceward.schema.Interventions.Signature;
import dev.onceward.schema.database.Database;
import dev.onceward.systemtests.fixture.Site;
import java.util.List;
import java.util.UUID;

/** A site with the insurance pack on, and its insurer. */
final class Agency implements AutoCloseable {
    static final Signature OLGA = new Signature("olga", "Asked the insurer by phone");

    /** The three kinds of provider. */
    enum Kind {
        NEITHER("/quotes", "quotes"),
        CAN_BE_ASKED("/policies", "policies"),
        DEDUPLICATES("/payments", "payments");

        final String path;
        final String table;

        Kind(String path, String table) {
            this.path = path;
            this.table = table;
        }
    }

    final Site site = new Site();
    final InsurerSimulator insurer = new InsurerSimulator();
    final Launch launch = site.launch
            .with(InsurerSimulator.SETTING, insurer.address())
            .with("onceward.handlers.backoff", "100ms")
            .with("onceward.handlers.time-limit", "3s");
    final Service api = site.api(launch);
    final Interventions operator = new Interventions(new Database(site.database.dataSource()));

    /** A request of that kind, about a customer, a quote or a policy that is made for it. */
    String newRequest(Kind kind) {
        UUID customer = insert("customers (tenant, name, national_id) values ('acme', 'Ada', ?)", newKey());
        if (kind == Kind.NEITHER) {
            return "{\"customerId\":\"" + customer + "\",\"branch\":\"casco\"}";
        }
        UUID quote = insert(
                "quotes (tenant, customer_id, command_id, branch, quote_number, premium) values ('acme', ?, ?, 'dask', 'Q', 1)",
                customer,
                customer);
        if (kind == Kind.CAN_BE_ASKED) {
            return "{\"quoteId\":\"" + quote + "\"}";
        }
        UUID policy = insert(
                "policies (tenant, quote_id, command_id, policy_number) values ('acme', ?, ?, 'P')", quote, quote);
        return "{\"policyId\":\"" + policy + "\",\"amount\":1000}";
    }

    UUID submit(Kind kind, String key, Mischief... mischiefs) {
        insurer.next(kind.path, mischiefs);
        return Site.client(api).post(kind.path, key, newRequest(kind)).commandId();
    }

    /** Waits for the success, then demands one effect at the insurer and one row of ours. */
    void awaitDoneOnce(Kind kind, UUID id) {
        site.awaitState(id, "succeeded");
        assertThat(insurer.ledger().entries(id)).hasSize(1);
        assertThat(site.database.count("select count(*) from " + kind.table + " where command_id = ?", id))
                .isOne();
    }

    /** Waits until the engine has done all that it may by itself. */
    void awaitLeftForOperator(Kind kind, UUID id) {
        eventually(() -> assertThat(site.recordOf(id))
                .containsEntry("state", "awaiting_verification")
                .matches(record -> kind == Kind.CAN_BE_ASKED
                        ? String.valueOf(record.get("last_error")).contains("knows no policy")
                        : record.get("run_at") == null));
    }

    List<String> evidence(UUID id) {
        return site.database
                .jdbc()
                .sql(
                        "select concat_ws(' ', state, code, transaction_id, response, contradicts) from onceward.evidence where command_id = ?")
                .param(id)
                .query(String.class)
                .list();
    }

    void sql(String statement, Object... parameters) {
        site.database.jdbc().sql(statement).params(parameters).update();
    }

    @Override
    public void close() {
        site.close();
        insurer.close();
    }

    private UUID insert(String into, Object... parameters) {
        api.awaitReady();
        return site.database
                .jdbc()
                .sql("insert into " + into + " returning id")
                .params(parameters)
                .query(UUID.class)
                .single();
    }
}
