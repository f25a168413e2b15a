package dev.onceward.schema.store;

import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import dev.onceward.schema.database.SqlFailures;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The server's present run, and whether the records have been checked for lost commits in it. */
public final class IncarnationStore {
    // A command's time is taken before its commit, so one that was lost may be older than one that was kept. A process
    // of the first release also stamps its messages by its own clock.
    private static final Duration MARGIN = Duration.ofSeconds(30);

    private static final String READ = """
            select started_at = pg_postmaster_start_time() and table_oid = tableoid as is_checked,
                   pg_postmaster_start_time() as started_at, timeline,
                   current_setting('transaction_read_only')::boolean as is_read_only
            from onceward.incarnation
            """;
    // Nothing was written before the last check that it did not see. What is older than a key may have been purged.
    private static final String LOSS_BEGINS_AFTER = """
            select greatest(checked_at - interval '1 second', now() - :keyRetention::interval,
                            (select created_at from onceward.commands order by id desc limit 1) - :margin::interval) as time
            from onceward.incarnation
            """;
    private static final String MARK_CHECKED = """
            update onceward.incarnation
            set started_at = pg_postmaster_start_time(), table_oid = tableoid, timeline = :timeline, checked_at = clock_timestamp()
            returning true
            """;
    private static final String NOTE_TIMELINE = """
            update onceward.incarnation set timeline = :timeline
            where timeline is null and started_at = pg_postmaster_start_time() and started_at = :startedAt
            returning true
            """;
    private static final String TIMELINE = "select left(pg_walfile_name(pg_current_wal_lsn()), 8)";

    /**
     * What the database says of itself.
     *
     * @param checkedTimeline that of the run in which it was last checked, if known. A promotion starts a new one
     */
    public record Standing(
            boolean isChecked,
            boolean isReadOnly,
            Instant startedAt,
            @Nullable String checkedTimeline) {}

    private final Database database;

    public IncarnationStore(Database database) {
        this.database = database.unchecked();
    }

    public Standing read() {
        return database.queryOne(READ, IncarnationStore::standing);
    }

    /** Keeps other checks off until the transaction ends. Nothing if one is under way. */
    public Optional<Standing> lock() {
        return database.query(READ + "for update skip locked", IncarnationStore::standing).stream()
                .findAny();
    }

    /** Empty where the server does not tell, as Aurora does not. Call it outside a transaction, which that would end. */
    public Optional<String> timeline() {
        try {
            return Optional.of(JdbcClient.create(database.dataSource())
                    .sql(TIMELINE)
                    .query(String.class)
                    .single());
        } catch (DataAccessException e) {
            if (SqlFailures.isOutage(e)) {
                throw e;
            }
            return Optional.empty();
        }
    }

    public void noteTimeline(Standing checked, String timeline) {
        database.sql(NOTE_TIMELINE)
                .param("timeline", timeline)
                .param("startedAt", checked.startedAt())
                .count();
    }

    /** A time before the message of every commit that the database may have lost. */
    public Instant lossBeginsAfter(Duration keyRetention) {
        return database.sql(LOSS_BEGINS_AFTER)
                .param("keyRetention", keyRetention)
                .param("margin", MARGIN)
                .single(row -> Rows.instant(row, "time"));
    }

    public void markChecked(@Nullable String timeline) {
        database.sql(MARK_CHECKED).param("timeline", timeline).count();
    }

    private static Standing standing(ResultSet row) throws SQLException {
        return new Standing(
                row.getBoolean("is_checked"),
                row.getBoolean("is_read_only"),
                Rows.instant(row, "started_at"),
                row.getString("timeline"));
    }
}
