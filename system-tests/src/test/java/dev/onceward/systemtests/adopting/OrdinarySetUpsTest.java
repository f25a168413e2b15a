package dev.onceward.systemtests.adopting;

import static dev.onceward.systemtests.fixture.Requests.joinAll;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.DatabaseAddress;
import dev.onceward.embedded.Launch;
import dev.onceward.handler.Migrations;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Migrator;
import dev.onceward.schema.store.SubmissionStore;
import dev.onceward.systemtests.adopting.host.Host;
import dev.onceward.systemtests.fixture.OpenTransaction;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.testkit.EmbeddedServers;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;

class OrdinarySetUpsTest {
    private static final String NOTE = "{\"noteText\":\"a\"}";

    @AutoClose
    private final Site site = new Site();

    @Test
    void aUserNamedOncewardKeepsItsTablesInPublicAndFindsThoseThatLieInOurSchema() {
        sql("""
                do $$ begin
                  create role onceward login password 'secret';
                exception when duplicate_object then null;
                end $$""");
        alterDatabase("owner to onceward");
        var asOnceward = new DatabaseAddress(site.database.url(), "onceward", "secret");
        Flyway.configure()
                .dataSource(asOnceward.dataSource())
                .schemas("onceward")
                .locations("classpath:dev/onceward/schema/migrations")
                .target("3")
                .load()
                .migrate();
        asOnceward.jdbc().sql("create table misplaced as select 7 as answer").update();
        var launch = new Launch(asOnceward, site.launch.bootstrapServers(), List.of(), site.launch.settings());

        for (int start = 0; start < 2; start++) {
            try (var host = Host.start(launch)) {
                assertNotesAreWritten(host);
                assertThat(host.getBean(JdbcClient.class)
                                .sql("select answer from misplaced")
                                .query()
                                .singleValue())
                        .isEqualTo(7);
            }
        }
        assertThat(site.database.count("select count(*) from public.note")).isEqualTo(40);
    }

    @Test
    void everyConnectionGoesBackToThePoolAsItCame() throws SQLException {
        sql("create schema app");
        try (var pool = new HikariDataSource()) {
            pool.setDataSource(site.database.dataSource());
            pool.setSchema("app");
            pool.setMaximumPoolSize(2);

            Migrator.migrate(pool, List.of(new Migrations("probes", "classpath:dev/onceward/systemtests/migrations")));
            new Database(pool).now();

            try (Connection one = pool.getConnection();
                    Connection other = pool.getConnection()) {
                assertThat(List.of(one.getSchema(), other.getSchema())).containsOnly("app");
            }
        }
        try (var host = Host.start(site.launch
                .with("spring.datasource.hikari.schema", "app")
                .with("spring.flyway.baseline-on-migrate", true)
                .with("spring.flyway.baseline-version", 0))) {
            assertNotesAreWritten(host);
        }
    }

    @Test
    void lazyInitialisationLeavesOutNoGauge() {
        try (var host = Host.start(site.launch.with("spring.main.lazy-initialization", true))) {
            assertThat(host.getBean(MeterRegistry.class).getMeters())
                    .extracting(meter -> meter.getId().getName())
                    .contains("onceward.commands.unfinished", "onceward.commands.oldest", "onceward.database.up");
            assertNotesAreWritten(host);
        }
    }

    @Test
    void aDefaultIsolationOfSerializableBringsNoFalseRefusal() {
        alterDatabase("set default_transaction_isolation = serializable");

        try (var host = Host.start(site.launch)) {
            CompletableFuture<Reply> racer;
            try (var winner = new OpenTransaction(
                    site.database,
                    source -> new SubmissionStore(new Database(source))
                            .record(List.of(Site.submission("write-note", "raced", NOTE))))) {
                racer = Host.client(host, "alice").postAsync("/notes", "raced", NOTE);
                site.awaitBlocked(1);
            }
            assertThat(racer.join().status()).isIn(200, 202);
            assertNotesAreWritten(host);
        }
    }

    @Test
    void theTokensOfEmbeddedServersAlsoPassTheApplicationsOwnResourceServer() {
        try (var host = new SpringApplicationBuilder(Host.class)
                .initializers(new EmbeddedServers())
                .properties("server.port=0", "logging.level.root=error")
                .run()) {
            ApiClient client = Host.client(host).with("Authorization", "Bearer " + EmbeddedServers.token(Site.CALLER));

            assertThat(client.get("/own").status()).isEqualTo(200);
            assertThat(client.post("/notes", newKey(), NOTE).status()).isEqualTo(202);
        }
    }

    private static void assertNotesAreWritten(ApplicationContext host) {
        ApiClient client = Host.client(host, "alice").waiting(25);
        assertThat(joinAll(20, i -> client.postAsync("/notes", newKey(), NOTE)))
                .extracting(Reply::status)
                .containsOnly(201);
    }

    private void alterDatabase(String change) {
        sql("alter database "
                + site.database.jdbc().sql("select current_database()").query().singleValue() + " " + change);
    }

    private void sql(String statement) {
        site.database.jdbc().sql(statement).update();
    }
}
