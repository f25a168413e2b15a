package dev.onceward.processor.relay;

import dev.onceward.schema.CommandMessage;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.Submission;
import dev.onceward.schema.Submissions;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import dev.onceward.schema.json.Fingerprint;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the commands that need a message. It moves when each is next published, never when it may run. */
final class DueCommands {
    private static final int BATCH_SIZE = 1_000;
    private static final int BATCH_BYTES = 2 * 1024 * 1024;

    // There is no cursor, so a record that commits late is still found. Relays skip each other's rows.
    private static final String TAKE = """
            with due as (
              select id, publish_at, request_bytes from onceward.unfinished
              where in_flight = ? and publish_at <= coalesce(?::timestamptz, now())
              order by publish_at
              limit ?
              for update skip locked
            ), fitting as (
              select id, sum(request_bytes) over (order by publish_at, id) - request_bytes as bytes_before from due
            ), taken as (
              update onceward.unfinished set in_flight = true, publish_at = now() + ?::interval
              where id = any(array(select id from fitting where bytes_before < ?))
              returning id, attempts
            )
            select command.*, attempts, now()
            from taken, lateral (select * from onceward.commands where id = taken.id offset 0) as command
            """;

    private final Database database;

    DueCommands(Database database) {
        this.database = database;
    }

    /** Retries and others whose time has come. */
    List<CommandMessage> takeScheduled() {
        return take(false, null);
    }

    /** Those whose message should have been consumed by the given time. */
    List<CommandMessage> takeLost(Instant consumedThrough) {
        return take(true, consumedThrough);
    }

    private List<CommandMessage> take(boolean inFlight, @Nullable Instant dueBy) {
        return database.query(
                TAKE, DueCommands::read, inFlight, dueBy, BATCH_SIZE, Submissions.PUBLISHING_GRACE, BATCH_BYTES);
    }

    private static CommandMessage read(ResultSet row) throws SQLException {
        var submission = new Submission(
                Rows.id(row),
                ScopedKey.from(row),
                Fingerprint.from(row),
                row.getBytes("request"),
                row.getString("traceparent"));
        return new CommandMessage(
                submission, Rows.instant(row, "created_at"), row.getInt("attempts"), Rows.instant(row, "now"));
    }
}
