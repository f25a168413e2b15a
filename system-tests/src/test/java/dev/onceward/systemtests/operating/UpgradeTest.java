package dev.onceward.systemtests.operating;

import static dev.onceward.systemtests.fixture.Requests.order;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient;
import dev.onceward.schema.Ids;
import dev.onceward.systemtests.fixture.Site;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class UpgradeTest {

    private static final String STORE = """
            with stored as (
              insert into onceward.commands (id, fingerprint_version, tenant, subject, type, key, fingerprint, request)
              select id, 1, 'acme', 'alice', 'create-order', key, :fingerprint, :request
              from (values (:final::uuid, 'final'), (:pending::uuid, 'pending')) as commands (id, key)
            ), ended as (
              insert into onceward.outcomes (id, attempts, state, body) values (:final, 1, 'succeeded', :result)
            )
            insert into onceward.unfinished (id, run_at, publish_at, request_bytes, in_flight, state, tenant, subject, type)
            values (:pending, now(), now(), length(:request), false, 'pending', 'acme', 'alice', 'create-order')
            """;

    @AutoClose
    private final Site site = new Site();

    @Test
    void recordsOfMigration2ReplayAndComplete() {
        String request = order(1);
        String result = "{\"as\": \"it was stored\"}";
        Flyway.configure()
                .dataSource(site.database.dataSource())
                .schemas("onceward")
                .locations("classpath:dev/onceward/schema/migrations")
                .target("2")
                .load()
                .migrate();
        site.database
                .jdbc()
                .sql(STORE)
                .param("final", Ids.next())
                .param("pending", Ids.next())
                .param(
                        "fingerprint",
                        Site.submission("create-order", "any", request)
                                .fingerprint()
                                .digest())
                .param("request", request.getBytes(UTF_8))
                .param("result", result.getBytes(UTF_8))
                .update();

        site.processor(site.launch);
        ApiClient client = Site.client(site.api(site.launch)).waiting(25);

        assertThat(client.post("/orders", "final", request).body()).isEqualTo(result);
        assertThat(client.post("/orders", "pending", request).status()).isEqualTo(200);
        assertThat(List.of(site.orders("final"), site.orders("pending"))).containsExactly(0L, 1L);
    }
}
