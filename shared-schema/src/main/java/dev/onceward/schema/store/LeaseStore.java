package dev.onceward.schema.store;

import static java.util.Objects.requireNonNullElse;

import dev.onceward.schema.Backoff;
import dev.onceward.schema.CallNotice;
import dev.onceward.schema.CallState;
import dev.onceward.schema.Decision;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/**
 * Takes and releases the lease for one call or look-up. Taking joins the transaction that holds the claim. Releasing
 * commits by itself, and needs the lease's token, so a worker that comes back late undoes nothing.
 */
public final class LeaseStore {

    private static final String READ = """
            select state, prepared, resend_allowed, in_doubt_since, call_ends_at, decided_by, decision_state, decision_body, now(),
                   case when lease is null then 0 else attempts + 1 end as lapses
            from onceward.unfinished where id = :id
            """;

    // If the worker never comes back, the command is due when the lease ends, and the next lease counts an attempt.
    private static final String LEASE = """
            lease = :token, attempts = attempts + (lease is not null)::int, crashes = 0, free_retries = 0, resend_allowed = false,
            in_doubt_since = coalesce(in_doubt_since, statement_timestamp()), in_flight = false,
            run_at = statement_timestamp() + :length::interval, publish_at = statement_timestamp() + :length::interval""";

    // From its commit on, the provider may have acted.
    private static final String START_CALL = """
            with taken as (
              update onceward.unfinished
              set state = case when in_doubt_since is null then 'calling' else 'awaiting_verification' end,
                  prepared = true, calls = calls + 1, call_ends_at = statement_timestamp() + :length::interval, %s
              where id = :id and %s
              returning id, type, calls
            ), noted as (
              insert into onceward.calls (command_id, number) select id, calls from taken
            )
            select id, type, calls, statement_timestamp() as at from taken
            """.formatted(LEASE, Transition.START_CALL.guard());

    private static final String START_LOOK_UP = """
            update onceward.unfinished set state = 'awaiting_verification', %s
            where id = :id and %s
            returning id
            """.formatted(LEASE, Transition.START_LOOK_UP.guard());

    private static final String WAIT_FOR_OPERATOR = """
            update onceward.unfinished
            set state = 'awaiting_verification', in_doubt_since = coalesce(in_doubt_since, now()), run_at = null, publish_at = null,
                in_flight = false, crashes = 0, resend_allowed = false, lease = null,
                last_error = case when lease is null then last_error else 'Its worker never came back' end
            where id = :id and %s
            returning id
            """.formatted(Transition.WAIT_FOR_OPERATOR.guard());

    private static final String CALL_HAS_ENDED = "call_ends_at = least(call_ends_at, now())";
    private static final String NEVER_LEFT =
            release("state = 'pending', in_doubt_since = null, " + CALL_HAS_ENDED, "next");
    private static final String STAY_IN_DOUBT = release("state = 'awaiting_verification', " + CALL_HAS_ENDED, "next");
    private static final String PLAN_RESEND =
            release("state = 'awaiting_verification', resend_allowed = true, " + CALL_HAS_ENDED, "next");
    private static final String TIME_OUT = release("state = 'awaiting_verification'", "greatest(next, call_ends_at)");

    private static final String FORGET_CALL =
            "delete from onceward.calls where (command_id, number, started_at) = (:id, :number, :at) returning number";

    /** Which lease ends, why, and the bounds of the pause after it. */
    public record Release(UUID commandId, UUID token, String reason, Backoff backoff) {}

    private final Database database;

    public LeaseStore(Database database) {
        this.database = database;
    }

    public CallState read(UUID id) {
        return database.sql(READ).param("id", id).single(LeaseStore::callState);
    }

    public Optional<CallNotice> takeForCall(UUID id, UUID token, Duration length) {
        return database.sql(START_CALL)
                .param("id", id)
                .param("token", token)
                .param("length", length)
                .optional(row -> new CallNotice(
                        Rows.id(row), row.getString("type"), row.getInt("calls"), Rows.instant(row, "at")))
                .map(this::rememberAtCommit);
    }

    public boolean takeForLookUp(UUID id, UUID token, Duration length) {
        return database.sql(START_LOOK_UP)
                        .param("id", id)
                        .param("token", token)
                        .param("length", length)
                        .count()
                == 1;
    }

    public boolean waitForOperator(UUID id) {
        return database.sql(WAIT_FOR_OPERATOR).param("id", id).count() == 1;
    }

    public boolean releaseWithoutDoubt(Release release) {
        return run(NEVER_LEFT, release);
    }

    public boolean releaseInDoubt(Release release) {
        return run(STAY_IN_DOUBT, release);
    }

    public boolean releaseForResend(Release release) {
        return run(PLAN_RESEND, release);
    }

    /** The handler may still be running, so nothing follows before a call's lease would have ended. */
    public boolean releaseAfterTimeOut(Release release) {
        return run(TIME_OUT, release);
    }

    /** Takes a call that never left out of the command's history. */
    public boolean forget(CallNotice call) {
        return database.sql(FORGET_CALL)
                        .param("id", call.commandId())
                        .param("number", call.number())
                        .param("at", call.at())
                        .count()
                == 1;
    }

    private CallNotice rememberAtCommit(CallNotice call) {
        Database.afterCommit(() -> database.recentCommits().called(call.commandId(), call.number()));
        return call;
    }

    private boolean run(String sql, Release release) {
        return Pauses.bind(database.sql(sql), release.backoff())
                        .param("id", release.commandId())
                        .param("token", release.token())
                        .param("reason", release.reason())
                        .count()
                == 1;
    }

    // No attempt is counted: a provider's outage is not the command's fault.
    private static String release(String changes, String dueAt) {
        return """
                update onceward.unfinished
                set %s, lease = null, last_error = :reason, in_flight = false,
                    (run_at, publish_at) = (select %s, %2$s from (select now() + %3$s as next offset 0) as pause)
                where id = :id and lease = :token
                returning id
                """.formatted(changes, dueAt, Pauses.GROWING_WITH_AGE);
    }

    private static CallState callState(ResultSet row) throws SQLException {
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
