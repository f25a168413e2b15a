package dev.onceward.systemtests.delivery;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.Service;
import dev.onceward.orders.CreateOrder;
import dev.onceward.systemtests.fixture.Site;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The hot statements, counted in rows read, on tables that grow from empty under the worst statistics. */
class PlansTest {
    private static final int BULK = 5_000;
    private static final int SINGLES = 100;

    @AutoClose
    private final Site site = new Site();

    @Test
    void theirCostDoesNotGrowWithTheTables() {
        List<Service> services = List.of(site.api(site.launch), site.readyProcessor());
        ApiClient client = Site.client(services.get(0)).waiting(25);
        for (String table : List.of("commands", "unfinished", "outcomes")) {
            site.database
                    .jdbc()
                    .sql("alter table onceward." + table + " set (autovacuum_enabled = false)")
                    .update();
        }
        site.database.jdbc().sql("vacuum analyze").update();
        long start = System.nanoTime();
        try (var longTransaction = site.hold("select txid_current()")) {
            placeAndRetry(client);
            site.deliver(CreateOrder.TYPE, 0, site.record(CreateOrder.TYPE, Collections.nCopies(BULK, order(1))));
            site.awaitNothingUnfinished();
            placeAndRetry(client);
        }
        // A connection reports its counts when it closes, or some seconds after it goes idle.
        services.forEach(Service::close);
        eventually(() -> assertThat(statistic("n_tup_ins", "outcomes")).isEqualTo(BULK + 2 * SINGLES));

        assertThat(statistic("seq_tup_read", "commands") + statistic("seq_tup_read", "outcomes"))
                .isZero();
        assertThat(statistic("seq_scan", "unfinished"))
                .as("only the backlog's count, once a second, and this test's own look")
                .isLessThan(10 + 11 * NANOSECONDS.toSeconds(System.nanoTime() - start));
        assertThat(
                        site.database.count(
                                "select sum(idx_tup_read) from pg_stat_user_indexes where schemaname = 'onceward' and indexrelname <> 'unfinished_to_publish'"))
                .isLessThan(10L * BULK);
    }

    private static void placeAndRetry(ApiClient client) {
        for (int i = 0; i < SINGLES; i++) {
            String key = newKey();
            assertThat(List.of(
                            client.post("/orders", key, order(1)).status(),
                            client.post("/orders", key, order(1)).status()))
                    .containsExactly(201, 200);
        }
    }

    private long statistic(String column, String table) {
        return site.database.count("select " + column + " from pg_stat_user_tables where relname = ?", table);
    }
}
