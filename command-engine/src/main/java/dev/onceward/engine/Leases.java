package dev.onceward.engine;

import static java.util.Objects.requireNonNullElse;

import dev.onceward.schema.CallNotice;
import dev.onceward.schema.Decision;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.springframework.util.Assert;

/** The statements that lead up to a call. They join the transaction that holds the claim. */
final class Leases {

    private static final String READ = """
            select state, prepared, resend_allowed, in_doubt_since, call_ends_at, decided_by, decision_state, decision_body, now(),
                   case when lease is null then 0 else attempts + 1 end as lapses
            from onceward.unfinished where id = ?
            """;

    // From its commit on, the provider may have acted. If the worker never comes back, the record is due when it ends.
    private static final String TAKE = """
            with term as (
              select ?::uuid as token, ?::boolean as is_call, statement_timestamp() + ?::interval as ends_at
            ), taken as (
              update onceward.unfinished
              set state = case when in_doubt_since is null then 'calling' else 'awaiting_verification' end,
                  in_doubt_since = coalesce(in_doubt_since, statement_timestamp()),
                  attempts = attempts + (lease is not null)::int, crashes = 0, free_retries = 0,
                  lease = token, prepared = prepared or is_call, resend_allowed = false, calls = calls + is_call::int,
                  call_ends_at = case when is_call then ends_at else call_ends_at end,
                  run_at = ends_at, publish_at = ends_at, in_flight = false
              from term
              where id = ? and state = ?
              returning id, type, calls, is_call
            ), noted as (
              insert into onceward.calls (command_id, number) select id, calls from taken where is_call
            )
            select id, type, calls, statement_timestamp() as at from taken
            """;

    private static final String WAIT_FOR_OPERATOR = """
            update onceward.unfinished
            set state = 'awaiting_verification', run_at = null, publish_at = null, in_flight = false, crashes = 0,
                resend_allowed = false, lease = null,
                last_error = case when lease is null then last_error else 'Its worker never came back' end
            where id = ? and state = ?
            returning id
            """;

    private final Database database;

    Leases(Database database) {
        this.database = database;
    }

    CallState read(UUID id) {
        return database.queryOne(READ, Leases::read, id);
    }

    <P> Lease<P> take(Claimed<P> claimed, boolean isForCall, CallState before, Duration length) {
        UUID token = UUID.randomUUID();
        long takenAt = System.nanoTime();
        List<CallNotice> lastCall = database.query(
                TAKE,
                row -> new CallNotice(
                        Rows.id(row), row.getString("type"), row.getInt("calls"), Rows.instant(row, "at")),
                token,
                isForCall,
                length,
                claimed.commands().get(0).id(),
                before.state().word());
        Assert.state(lastCall.size() == 1, "A claimed command changed its state");
        return new Lease<>(token, claimed, isForCall ? lastCall.get(0) : null, before, takenAt);
    }

    void waitForOperator(UUID id, CallState before) {
        Assert.state(
                database.change(WAIT_FOR_OPERATOR, id, before.state().word()) == 1,
                "A claimed command changed its state");
    }

    private static CallState read(ResultSet row) throws SQLException {
        Instant now = Rows.instant(row, "now");
        Instant inDoubtSince = Rows.instantOrNull(row, "in_doubt_since");
        String decided = row.getString("decision_state");
        return new CallState(
                State.of(row.getString("state")),
                row.getBoolean("prepared"),
                row.getBoolean("resend_allowed"),
                inDoubtSince == null ? null : Duration.between(inDoubtSince, now),
                Duration.between(requireNonNullElse(Rows.instantOrNull(row, "call_ends_at"), now), now),
                row.getInt("lapses"),
                decided == null ? null : new Decision(State.of(decided), row.getBytes("decision_body")),
                "provider".equals(row.getString("decided_by")));
    }
}
