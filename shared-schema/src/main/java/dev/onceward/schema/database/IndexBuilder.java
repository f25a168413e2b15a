package dev.onceward.schema.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.onceward.runtime.background.PeriodicTask;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.StringUtils;

/**
 * Builds indexes in the background while writes go on, which a migration's transaction cannot. Each is a file
 * {@code indexes/NAME.ddl} beside the migrations, with one {@code create index concurrently NAME} in it.
 */
public final class IndexBuilder implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(IndexBuilder.class);
    // Between two looks at a build that another process has begun, or that has failed.
    private static final Duration PAUSE = Duration.ofSeconds(5);

    // A build that was cut off leaves an invalid index, and so does one that is under way. Only the latter holds this
    // lock.
    private static final String STANDING = """
            select indexrelid::regclass::text as name, indisvalid as is_valid,
                   exists (select from pg_locks
                           where relation = indrelid and mode = 'ShareUpdateExclusiveLock'
                             and database = (select oid from pg_database where datname = current_database())) as may_be_building
            from pg_index where indexrelid = coalesce(to_regclass('onceward.' || :name), to_regclass(:name))
            """;

    private record Index(String name, String definition) {}

    private record Standing(String qualifiedName, boolean isValid, boolean mayBeBuilding) {}

    private final Database database;
    private final List<Index> missing = new ArrayList<>();
    private final @Nullable PeriodicTask task;

    /** Takes Flyway's locations. */
    public IndexBuilder(Database database, List<String> locations) throws IOException {
        this.database = database.unchecked();
        for (String location : locations) {
            String folder = location.replaceFirst("^(classpath:)?(?!filesystem:)", "classpath*:")
                    .replaceFirst("^filesystem:", "file:");
            for (Resource file : new PathMatchingResourcePatternResolver().getResources(folder + "/indexes/*.ddl")) {
                missing.add(new Index(
                        StringUtils.stripFilenameExtension(requireNonNull(file.getFilename())),
                        file.getContentAsString(UTF_8)));
            }
        }
        task = missing.isEmpty()
                ? null
                : new PeriodicTask("building of indexes", PAUSE, () -> missing.removeIf(this::isBuilt));
    }

    @Override
    public void close() {
        if (task != null) {
            task.close();
        }
    }

    private boolean isBuilt(Index index) {
        Optional<Standing> standing = database.sql(STANDING)
                .param("name", index.name())
                .optional(row -> new Standing(
                        row.getString("name"), row.getBoolean("is_valid"), row.getBoolean("may_be_building")));
        if (standing.isPresent() && (standing.get().isValid() || standing.get().mayBeBuilding())) {
            return standing.get().isValid();
        }
        standing.ifPresent(invalid -> execute("drop index concurrently if exists " + invalid.qualifiedName()));
        log.info("Building the index {}", index.name());
        execute(index.definition());
        return true;
    }

    // Outside any transaction, and with no time limit.
    private void execute(String sql) {
        try (Connection connection = database.dataSource().getConnection();
                var borrowed = new BorrowedConnection(connection, 0);
                Statement statement = connection.createStatement()) {
            borrowed.autoCommit(true);
            statement.execute(sql);
        } catch (SQLException e) {
            throw new OwnStatementException(e);
        }
    }
}
