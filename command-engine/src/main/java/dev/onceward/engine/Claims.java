package dev.onceward.engine;

import static java.util.Objects.requireNonNull;

import dev.onceward.handler.Caller;
import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.schema.Ending;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Columns;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.util.Assert;

/** The two statements between which a handler runs. Both join its transaction. */
final class Claims {
    // The process itself ends a transaction at its time limit. The server does so only if the process is frozen.
    private static final Duration SERVER_LEEWAY = Duration.ofSeconds(1);

    // A locked record is being handled already. Should that come to nothing, the relay publishes it again.
    // There is no join: the ids of a batch are neighbours, so one walk along an index finds them all.
    private static final String CLAIM = """
            with limits as (
              select set_config('statement_timeout', ?, true), set_config('idle_in_transaction_session_timeout', ?, true)
            ), claimed as (
              select id, attempts from onceward.unfinished
              where id = any(?) and type = ? and state <> 'parked' and run_at <= now()
              order by id
              for update skip locked
            ), retried as materialized (
              select id, attempts from claimed where attempts > 0
            )
            select id, (select attempts from retried where id = command.id) as attempts,
                   tenant, subject, key, created_at, request, traceparent, (select pg_current_xact_id()::xid) as xid
            from limits, onceward.commands as command
            where id = any(array(select id from claimed))
            order by id
            """;

    // If a handler swallowed an SQL error, this fails too. A bare commit would roll back and report nothing.
    private static final String END = """
            with batch as materialized (
              select ?::uuid[] as ids
            ), ended as (
              delete from onceward.unfinished where id = any((select ids from batch)::uuid[]) and state = ? returning 1
            ), stored as (
              insert into onceward.outcomes (id, attempts, state, body)
              select unnest(ids), unnest(?::int[]), unnest(?::text[]), unnest(?::bytea[]) from batch
            )
            select count(*), statement_timestamp() as completed_at from ended
            """;

    private final Database database;

    Claims(Database database) {
        this.database = database;
    }

    /** Locks those of the records that are due, and not locked by another. */
    <P> Claimed<P> claim(UUID[] ids, CommandType<P, ?> type, Transaction transaction) {
        String serverLimit =
                Long.toString(transaction.timeLimit().plus(SERVER_LEEWAY).toMillis());
        Map<UUID, String> traceparents = new HashMap<>();
        Database.RowReader<Command<byte[]>> reader = row -> {
            String traceparent = row.getString("traceparent");
            if (traceparent != null) {
                traceparents.put(Rows.id(row), traceparent);
            }
            transaction.isKnownAs(row.getString("xid"));
            return read(row);
        };
        List<Command<P>> commands = new ArrayList<>();
        Map<UUID, String> unreadable = new HashMap<>();
        for (Command<byte[]> raw : database.query(CLAIM, reader, serverLimit, serverLimit, ids, type.name())) {
            StoredRequest<P> request = StoredRequest.read(raw.payload(), type.payload());
            P payload = request.payload();
            if (payload != null) {
                commands.add(
                        new Command<>(raw.id(), raw.caller(), raw.key(), raw.acceptedAt(), raw.attempt(), payload));
            } else {
                unreadable.put(raw.id(), requireNonNull(request.misfit()));
                traceparents.remove(raw.id());
            }
        }
        return new Claimed<>(Collections.unmodifiableList(commands), unreadable, traceparents);
    }

    /** Makes claimed commands final, and says when. */
    <P> Instant end(List<Command<P>> commands, State expected, Map<UUID, Ending> endings) {
        UUID[] ids = Columns.uuids(commands, Command::id);
        Function<Command<P>, Ending> ending = command -> requireNonNull(endings.get(command.id()));
        return database.queryOne(
                END,
                row -> {
                    Assert.state(row.getInt("count") == ids.length, "A claimed command was no longer unfinished");
                    return Rows.instant(row, "completed_at");
                },
                ids,
                expected.word(),
                Columns.ints(commands, Command::attempt),
                Columns.texts(commands, ending.andThen(end -> end.state().word())),
                Columns.bytes(commands, ending.andThen(Ending::body)));
    }

    private static Command<byte[]> read(ResultSet row) throws SQLException {
        return new Command<>(
                Rows.id(row),
                new Caller(row.getString("tenant"), row.getString("subject")),
                row.getString("key"),
                Rows.instant(row, "created_at"),
                row.getInt("attempts") + 1,
                row.getBytes("request"));
    }
}
