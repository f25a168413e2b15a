package dev.onceward.schema.store;

import dev.onceward.schema.CommandMessage;
import dev.onceward.schema.Fingerprint;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.Submission;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.NamedStatement;
import dev.onceward.schema.database.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes the commands that need a message. It moves when each is next published, never when it may run. */
public final class OutboxStore {
    // Both keep a batch well within the producer's buffer.
    public static final int BATCH_SIZE = 1_000;
    private static final int BATCH_BYTES = 2 * 1024 * 1024;

    // There is no cursor, so a record that commits late is still found. Relays skip each other's rows.
    private static final String TAKE = """
            with due as (
              select id, publish_at, request_bytes from onceward.unfinished
              where %s
              order by publish_at
              limit :limit
              for update skip locked
            ), fitting as (
              select id, sum(request_bytes) over (order by publish_at, id) - request_bytes as bytes_before from due
            ), taken as (
              update onceward.unfinished set in_flight = true, publish_at = now() + :grace::interval
              where id = any(array(select id from fitting where bytes_before < :maxBytes))
              returning id, attempts
            )
            select command.*, attempts, now()
            from taken, lateral (select * from onceward.commands where id = taken.id offset 0) as command
            """;

    private static final String TAKE_DUE =
            TAKE.formatted("in_flight = :inFlight and publish_at <= coalesce(:dueBy::timestamptz, now())");
    // Written so that only the primary key can serve it.
    private static final String TAKE_NAMED =
            TAKE.formatted("id = any(:ids) and (not in_flight and publish_at <= now()) is true");

    // What waits for an operator goes on waiting, and no lease is cut short.
    private static final String MAKE_DUE = """
            with hurried as (
              update onceward.unfinished set run_at = least(run_at, now()), publish_at = now(), in_flight = false
              where id = any(array(select id from onceward.unfinished
                                   where id = any(:ids) and run_at is not null and lease is null
                                   for update skip locked))
            )
            select id, true as final from onceward.outcomes where id = any(:ids)
            union all
            select id, false from onceward.unfinished where id = any(:ids)
            """;

    private final Database database;

    public OutboxStore(Database database) {
        this.database = database;
    }

    /** Retries and others whose time has come. */
    public List<CommandMessage> takeScheduled() {
        return take(false, null);
    }

    /** Those whose message should have been consumed by the given time. */
    public List<CommandMessage> takeLost(Instant consumedThrough) {
        return take(true, consumedThrough);
    }

    /** Those of the given commands that the relay has not taken yet, as far as they fit one batch. */
    public List<CommandMessage> takeScheduled(List<UUID> ids) {
        return take(database.sql(TAKE_NAMED).param("ids", ids.toArray(UUID[]::new)));
    }

    /** Has the unfinished ones published now. Returns for each that has a record whether it is final. */
    public Map<UUID, Boolean> makeDue(UUID[] ids) {
        return database
                .sql(MAKE_DUE)
                .param("ids", ids)
                .list(row -> Map.entry(Rows.id(row), row.getBoolean("final")))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private List<CommandMessage> take(boolean inFlight, @Nullable Instant dueBy) {
        return take(database.sql(TAKE_DUE).param("inFlight", inFlight).param("dueBy", dueBy));
    }

    private static List<CommandMessage> take(NamedStatement statement) {
        return statement
                .param("limit", BATCH_SIZE)
                .param("grace", SubmissionStore.PUBLISHING_GRACE)
                .param("maxBytes", BATCH_BYTES)
                .list(OutboxStore::read);
    }

    private static CommandMessage read(ResultSet row) throws SQLException {
        var submission = new Submission(
                Rows.id(row), ScopedKey.from(row), Fingerprint.from(row), row.getBytes("request"), Rows.trace(row));
        return new CommandMessage(
                submission, Rows.instant(row, "created_at"), row.getInt("attempts"), Rows.instant(row, "now"));
    }
}
