package dev.onceward.schema.store;

import dev.onceward.handler.Caller;
import dev.onceward.handler.Command;
import dev.onceward.runtime.tracing.TraceHeaders;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** Claims commands by locking their rows, in the transaction of their handler. */
public final class ClaimStore {

    // The process itself ends a transaction at its time limit. The server does so only if the process is frozen.
    private static final Duration SERVER_LEEWAY = Duration.ofSeconds(1);

    // A locked record is being handled already. Should that come to nothing, the relay publishes it again.
    // There is no join: the ids of a batch are neighbours, so one walk along an index finds them all.
    private static final String CLAIM = """
            with limits as (
              select set_config('statement_timeout', :limit, true), set_config('idle_in_transaction_session_timeout', :limit, true)
            ), claimed as (
              select id, attempts from onceward.unfinished
              where id = any(:ids) and type = :type and state <> 'parked' and run_at <= now()
              order by id
              for update skip locked
            ), retried as materialized (
              select id, attempts from claimed where attempts > 0
            )
            select id, (select attempts from retried where id = command.id) as attempts,
                   tenant, subject, key, created_at, request, traceparent, trace_headers, (select pg_current_xact_id()::xid) as xid
            from limits, onceward.commands as command
            where id = any(array(select id from claimed))
            order by id
            """;

    // A session that may have our commit is spared. Ending one that waits for a synchronous standby ends only the wait,
    // and shows a commit that a failover would lose.
    private static final String END_SESSION = """
            select case when not :committing or (state = 'active' and query <> 'COMMIT') then pg_terminate_backend(pid, 2000) end,
                   wait_event is not distinct from 'SyncRep' as waits_for_standby
            from pg_stat_activity where backend_xid = :xid::xid and usename = current_user
            """;

    /**
     * A locked command, with its request as it was sent.
     *
     * @param transactionId PostgreSQL's id for the transaction that holds the lock
     */
    public record Claim(Command<byte[]> command, TraceHeaders trace, String transactionId) {}

    private final Database database;

    public ClaimStore(Database database) {
        this.database = database;
    }

    /** Whose the commands are, for those that are unfinished. It takes no lock. */
    public Map<UUID, Caller> callers(UUID[] ids) {
        return database
                .sql("select id, tenant, subject from onceward.unfinished where id = any(:ids)")
                .param("ids", ids)
                .list(row -> Map.entry(Rows.id(row), new Caller(row.getString("tenant"), row.getString("subject"))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Locks those of the commands that are due, and not locked by another. */
    public List<Claim> claim(UUID[] ids, String type, Duration timeLimit) {
        return database.sql(CLAIM)
                .param("limit", Long.toString(timeLimit.plus(SERVER_LEEWAY).toMillis()))
                .param("ids", ids)
                .param("type", type)
                .list(ClaimStore::read);
    }

    /**
     * Frees the claims of a transaction that we have given up. A server that is inside a statement, or cut off from us,
     * would keep them for long.
     *
     * @return whether it was spared, as its commit is waiting for a synchronous standby
     */
    public boolean releaseAbandoned(String transactionId, boolean committing) {
        return database.sql(END_SESSION)
                .param("committing", committing)
                .param("xid", transactionId)
                .list(row -> row.getBoolean("waits_for_standby"))
                .contains(true);
    }

    private static Claim read(ResultSet row) throws SQLException {
        var caller = new Caller(row.getString("tenant"), row.getString("subject"));
        var command = new Command<>(
                Rows.id(row),
                caller,
                row.getString("key"),
                Rows.instant(row, "created_at"),
                row.getInt("attempts") + 1,
                row.getBytes("request"));
        return new Claim(command, Rows.trace(row), row.getString("xid"));
    }
}
