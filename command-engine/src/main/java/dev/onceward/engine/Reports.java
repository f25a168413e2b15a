package dev.onceward.engine;

import dev.onceward.handler.Command;
import dev.onceward.handler.Evidence;
import dev.onceward.handler.Report;
import dev.onceward.schema.Decision;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Failures;
import dev.onceward.schema.json.StrictJson;
import java.util.List;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores what a call or a look-up found out. Each statement commits by itself, and is repeated until it has. */
final class Reports {
    private static final Logger log = LoggerFactory.getLogger(Reports.class);
    private static final int MAX_CODE_LENGTH = 255;
    private static final int MAX_RESPONSE_LENGTH = 64 * 1024;

    // No token is asked for: a provider's word ends the doubt however late it comes, and outranks an operator's.
    // The worker settles the command next. The relay sends a message only if it does not.
    private static final String DECIDE = """
            with decided as (
              update onceward.unfinished
              set state = 'pending', decided_by = 'provider', decision_state = ?, decision_body = ?, lease = null,
                  run_at = now(), publish_at = now() + interval '2 seconds', in_flight = false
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

    private final PatientDatabase database;
    private final Policy policy;
    private final TypeMeters meters;

    Reports(PatientDatabase database, Policy policy, TypeMeters meters) {
        this.database = database;
        this.policy = policy;
        this.meters = meters;
    }

    void decided(Lease<?> lease, Report.Decided<?> report) {
        UUID id = lease.command().id();
        Decision decision = Decision.of(report.outcome());
        String state = decision.state().word();
        Evidence evidence = report.evidence();
        String code = StrictJson.storable(evidence.code(), MAX_CODE_LENGTH);
        String transactionId = evidence.transactionId() == null
                ? null
                : StrictJson.storable(evidence.transactionId(), MAX_CODE_LENGTH);
        String response = StrictJson.storable(evidence.response(), MAX_RESPONSE_LENGTH);
        if (!database.query(
                        DECIDE, row -> true, state, decision.body(), id, lease.token(), code, transactionId, response)
                .isEmpty()) {
            meters.entered(State.PENDING);
        } else if (database.query(
                        KEEP_LATE, row -> row.getBoolean(1), id, state, lease.token(), code, transactionId, response)
                .contains(true)) {
            log.error("A late reply contradicts what was recorded for command {}; see onceward.evidence", id);
            meters.contradicted();
        }
    }

    /** The command is as it was before the lease, in doubt or not. */
    void neverLeft(Lease<?> lease, String why) {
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
