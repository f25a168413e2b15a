package dev.onceward.schema.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.onceward.embedded.DatabaseAddress;
import dev.onceward.embedded.Stack;
import dev.onceward.handler.Migrations;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

class IndexBuilderTest {
    private static final String LOCATION = "classpath:dev/onceward/schema/notes";

    @AutoClose
    private static final Stack STACK = Stack.temporary(List.of());

    private static final DatabaseAddress SERVER = STACK.startPostgres().address();

    private final DatabaseAddress address = SERVER.newDatabase();
    private final Database database = new Database(address.dataSource());

    @BeforeEach
    void migrate() {
        Migrator.migrate(address.dataSource(), List.of(new Migrations("notes", LOCATION)));
    }

    @Test
    void writesGoOnDuringABuildAndOneThatWasCutOffIsDoneAgain() throws Exception {
        try (Connection writer = address.dataSource().getConnection();
                Statement statement = writer.createStatement()) {
            // The build waits for this transaction.
            writer.setAutoCommit(false);
            statement.execute("insert into notes values ('early')");
            try (var cutOff = new IndexBuilder(database, List.of(LOCATION))) {
                await().until(() -> indexes("not indisvalid") == 1);
                assertThat(database.change("insert into notes values ('meanwhile') returning text"))
                        .isOne();
            }
            assertThat(
                            address.count(
                                    "select count(*) filter (where pg_terminate_backend(pid, 5000)) from pg_stat_activity where query like 'create index%'"))
                    .isOne();
            writer.commit();
        }

        try (var one = new IndexBuilder(database, List.of(LOCATION));
                var other = new IndexBuilder(database, List.of(LOCATION))) {
            await().atMost(Duration.ofSeconds(30)).until(() -> indexes("indisvalid") == 1);
        }
        assertThat(indexes("true")).isOne();
    }

    // Migrations 1 to 3 have been released, and cannot change.
    @Test
    void noLaterMigrationBlocksWritesWhileItReadsATable() throws IOException {
        Resource[] later = new PathMatchingResourcePatternResolver().getResources(Migrator.LOCATION + "/V*.sql");

        assertThat(later)
                .filteredOn(file -> !file.getFilename().matches("V[123]__.*"))
                .isNotEmpty()
                .allSatisfy(
                        file -> assertThat(file.getContentAsString(UTF_8).replaceAll("--.*", ""))
                                .doesNotContainPattern(
                                        "(?i)create (unique )?index|set not null|alter column \\w+ type|add constraint(?![^;]*not valid)"));
    }

    private long indexes(String condition) {
        return address.count("select count(*) from pg_index where indrelid = 'notes'::regclass and " + condition);
    }
}
