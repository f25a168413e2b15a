package dev.onceward.engine;

import dev.onceward.handler.Command;
import dev.onceward.handler.Evidence;
import dev.onceward.schema.CallNotice;
import dev.onceward.schema.Decision;
import dev.onceward.schema.State;
import dev.onceward.schema.failures.Failures;
import dev.onceward.schema.json.StrictJson;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores what a call or a look-up found out. Each statement commits by itself, and is repeated until it has. */
final class Reports {
    private static final Logger log = LoggerFactory.getLogger(Reports.class);
    private static final int MAX_CODE_LENGTH = 255;
    private static final int MAX_RESPONSE_LENGTH = 64 * 1024;

    // No token is asked for: a provider's word ends the doubt however late it comes, and outranks an operator's.
    // The worker settles the command next. The relay sends a message only if it does not. One with an error cannot
    // be settled, and is parked.
    private static final String DECIDE = """
            with report as (
              select ?::text as error
            ), decided as (
              update onceward.unfinished
              set state = case when error is null then 'pending' else 'parked' end, last_error = error,
                  decided_by = 'provider', decision_state = ?, decision_body = ?, lease = null, in_flight = false,
                  run_at = case when error is null then now() end,
                  publish_at = case when error is null then now() + interval '2 seconds' end
              from report
              where id = ? and decided_by is distinct from 'provider'
              returning id, decision_state
            )
            insert into onceward.evidence (command_id, state, contradicts, lease, code, transaction_id, response)
            select id, decision_state, false, ?, ?, ?, ? from decided
            returning command_id
            """;

    // A statement of its own, so that it sees the ending that the one above may have waited for.
    private static final String KEEP_LATE = """
            with late (command_id, state, lease, code, transaction_id, response) as (
              values (?::uuid, ?::text, ?::uuid, ?::text, ?::text, ?::text)
            )
            insert into onceward.evidence (command_id, state, lease, code, transaction_id, response, contradicts)
            select late.*,
                   state is distinct from coalesce((select state from onceward.outcomes where id = command_id),
                                                   (select decision_state from onceward.unfinished where id = command_id))
                   or exists (select from onceward.evidence as earlier
                              where earlier.command_id = late.command_id and earlier.transaction_id <> late.transaction_id
                                and earlier.state = 'succeeded')
            from late
            on conflict do nothing
            returning contradicts
            """;

    // The pause grows with the command's age, and nothing counts attempts: a provider's outage is not the command's
    // fault.
    private static final String RELEASE = """
            with report as (
              select ?::boolean as in_doubt, ?::boolean as may_resend, ?::boolean as call_has_ended,
                     now() + least(greatest((now() - ?::timestamptz) / 4, ?::interval), ?::interval) * (1 - random() / 2) as next
            )
            update onceward.unfinished
            set state = case when in_doubt then 'awaiting_verification' else 'pending' end,
                in_doubt_since = case when in_doubt then in_doubt_since end,
                call_ends_at = case when call_has_ended then least(call_ends_at, now()) else call_ends_at end,
                resend_allowed = resend_allowed or may_resend, lease = null, last_error = ?,
                run_at = case when call_has_ended then next else greatest(next, call_ends_at) end,
                publish_at = case when call_has_ended then next else greatest(next, call_ends_at) end,
                in_flight = false
            from report
            where id = ? and lease = ?
            returning state
            """;

    private static final String FORGET_CALL =
            "delete from onceward.calls where (command_id, number, started_at) = (?, ?, ?) returning number";

    private final PatientDatabase database;
    private final Policy policy;
    private final TypeMeters meters;

    Reports(PatientDatabase database, Policy policy, TypeMeters meters) {
        this.database = database;
        this.policy = policy;
        this.meters = meters;
    }

    void decided(Lease<?> lease, Decision decision, Evidence evidence) {
        decide(lease, decision, evidence, null);
    }

    /** The provider is not called again, and an operator supplies its answer. */
    void decidedWithoutAnswer(Lease<?> lease, Evidence evidence, String why) {
        String error = "The provider has acted, but its answer cannot be stored. Give it in a verdict. " + why;
        decide(lease, Decision.withoutAnswer(), evidence, StrictJson.storable(error, Failures.MAX_RECORDED_LENGTH));
    }

    private void decide(Lease<?> lease, Decision decision, Evidence evidence, @Nullable String error) {
        UUID id = lease.command().id();
        String state = decision.state().word();
        String code = StrictJson.storable(evidence.code(), MAX_CODE_LENGTH);
        String transactionId = evidence.transactionId() == null
                ? null
                : StrictJson.storable(evidence.transactionId(), MAX_CODE_LENGTH);
        String response = StrictJson.storable(evidence.response(), MAX_RESPONSE_LENGTH);
        if (!database.query(
                        DECIDE,
                        row -> true,
                        error,
                        state,
                        decision.body(),
                        id,
                        lease.token(),
                        code,
                        transactionId,
                        response)
                .isEmpty()) {
            meters.entered(error == null ? State.PENDING : State.PARKED);
        } else if (database.query(
                        KEEP_LATE, row -> row.getBoolean(1), id, state, lease.token(), code, transactionId, response)
                .contains(true)) {
            log.error("A late reply contradicts what was recorded for command {}; see onceward.evidence", id);
            meters.contradicted();
        }
    }

    /** The command is as it was before the lease, in doubt or not. */
    void neverLeft(Lease<?> lease, String why) {
        CallNotice call = lease.call();
        if (call != null) {
            database.query(FORGET_CALL, row -> true, call.commandId(), call.number(), call.at());
        }
        release(lease, lease.before().isInDoubt(), lease.before().resendAllowed(), true, why);
    }

    void notFound(Lease<?> lease, boolean mayResend, String why) {
        release(lease, true, mayResend, true, why);
    }

    void unknown(Lease<?> lease, String why) {
        release(lease, true, false, true, why);
    }

    /** The handler may still be running, so a call keeps the rest of its lease. */
    void timedOut(Lease<?> lease) {
        release(lease, true, false, false, "No answer within " + policy.timeLimit());
    }

    private void release(Lease<?> lease, boolean inDoubt, boolean mayResend, boolean callHasEnded, String why) {
        Command<?> command = lease.command();
        List<State> states = database.query(
                RELEASE,
                row -> State.of(row.getString("state")),
                inDoubt,
                mayResend,
                callHasEnded,
                command.acceptedAt(),
                policy.backoff(),
                policy.maxBackoff(),
                StrictJson.storable(why, Failures.MAX_RECORDED_LENGTH),
                command.id(),
                lease.token());
        if (states.contains(State.PENDING)) {
            meters.entered(State.PENDING);
        } else if (states.contains(State.AWAITING_VERIFICATION)
                && !lease.before().isInDoubt()) {
            log.warn("Command {} awaits verification", command.id());
            meters.entered(State.AWAITING_VERIFICATION);
        }
    }
}
