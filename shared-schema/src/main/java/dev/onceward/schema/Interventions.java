package dev.onceward.schema;

import dev.onceward.handler.Outcome;
import dev.onceward.schema.database.Database;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;

/** The transitions that a person makes. Each is one statement, and says whether the command was in a state for it. */
public final class Interventions {
    public static final String CANCELLED_CODE = "cancelled";

    /** Holds for a row of {@code onceward.evidence} that contradicts its record, until an operator acknowledges it. */
    public static final String UNACKNOWLEDGED_CONTRADICTION = """
            contradicts and not exists (
              select from onceward.interventions
              where command_id = evidence.command_id and action = 'acknowledge' and made_at > received_at offset 0)
            """;

    private static final String DUE =
            "attempts = 0, crashes = 0, free_retries = 0, run_at = now(), publish_at = now(), in_flight = false";

    // A command that is pending or parked, and that nobody has decided, provably has had no effect: a call that
    // may have left would have put it in doubt. What has been prepared must be settled, which takes a processor.
    // This waits for a handler that holds the claim, and then finds the command gone or calling.
    private static final String END_WITHOUT_EFFECT = """
            given as (
              select ?::uuid as target, ?::text as decider, ?::bytea as problem, ?::bytea as decision
            ), dropped as (
              delete from onceward.unfinished
              where id = (select target from given) and state in ('pending', 'parked') and decided_by is null and not prepared
              returning id, attempts
            ), ended as (
              insert into onceward.outcomes (id, attempts, state, body) select id, attempts, 'rejected', problem from dropped, given
            ), to_settle as (
              update onceward.unfinished
              set state = 'pending', decided_by = decider, decision_state = 'rejected', decision_body = decision, %s
              from given
              where id = target and state in ('pending', 'parked') and decided_by is null and prepared
              returning id
            ), changed as (select id from dropped union all select id from to_settle)""".formatted(DUE);
    // A repeat finds that the first cancellation waits to be settled.
    private static final String CANCEL = "with " + END_WITHOUT_EFFECT + """

            select id, exists (select from dropped) as is_final from changed
            union all
            select id, false from onceward.unfinished, given where id = target and decided_by = decider
            """;
    private static final String REJECT = signed(END_WITHOUT_EFFECT);

    private static final String RETRY = signed("""
            changed as (
              update onceward.unfinished set state = case when state = 'parked' then 'pending' else state end, %s
              where id = ? and (run_at is null or (state = 'pending' and last_error is not null))
              returning id
            )""".formatted(DUE));

    // None is taken while a call's lease runs. A verdict that is not yet settled may be replaced. Nobody overrules a
    // provider, but where its success cannot be settled, an operator may say what it answered.
    private static final String DECIDE = signed("""
            given as (
              select ?::text as verdict, ?::bytea as decision
            ), changed as (
              update onceward.unfinished
              set state = 'pending', decided_by = coalesce(decided_by, 'operator'), decision_state = verdict,
                  decision_body = decision, lease = null, %s
              from given
              where id = ? and ((state = 'awaiting_verification' and coalesce(call_ends_at <= now(), true))
                                or (decided_by = 'operator' and in_doubt_since is not null)
                                or (decided_by = 'provider' and state = 'parked'
                                    and decision_state = 'succeeded' and verdict = 'succeeded'))
              returning id
            )""".formatted(DUE));

    private static final String SEND_AGAIN = signed("""
            changed as (
              update onceward.unfinished set resend_allowed = true, lease = null, %s
              where id = ? and state = 'awaiting_verification' and coalesce(call_ends_at <= now(), true)
              returning id
            )""".formatted(DUE));

    private static final String ACKNOWLEDGE = signed("""
            changed as (
              select command_id as id from onceward.evidence where command_id = ? and contradicts
              union select id from onceward.losses where id = ?
            )""");

    private static final Outcome<?> CANCELLED = Outcome.rejected(CANCELLED_CODE, "The caller cancelled this command.");
    private static final Outcome<?> REJECTED =
            Outcome.rejected("rejected-by-operator", "An operator rejected this command.");
    private static final Outcome<?> NOT_DONE =
            Outcome.rejected("not-carried-out", "The provider did not carry this command out.");

    /** Who intervenes, and why. Both are stored, with the time. */
    public record Signature(String operator, String reason) {
        public Signature {
            Assert.hasText(operator, "An intervention needs the operator's name");
            Assert.hasText(reason, "An intervention needs a reason");
        }
    }

    private final Database database;

    public Interventions(Database database) {
        this.database = database;
    }

    /** Rejects a command that has had no effect, for its caller. One that was prepared ends once it has been settled. */
    public boolean cancel(UUID id) {
        return cancel(id, () -> {});
    }

    /** The same, with a task to run if the command has ended at once. */
    public boolean cancel(UUID id, Runnable ifEnded) {
        List<Boolean> isFinal = database.query(
                CANCEL,
                row -> row.getBoolean("is_final"),
                id,
                "caller",
                Ending.of(CANCELLED).body(),
                Decision.of(CANCELLED).body());
        if (isFinal.contains(true)) {
            database.recentCommits().ended(id);
            ifEnded.run();
        }
        return !isFinal.isEmpty();
    }

    /** Gives a fresh set of attempts to a command that waits for an operator, or backs off. A doubt stays. */
    public boolean retry(UUID id, Signature by) {
        return intervene(RETRY, "retry", by, id);
    }

    /** Gives up a command that provably has had no effect. */
    public boolean reject(UUID id, Signature by) {
        return intervene(
                REJECT,
                "reject",
                by,
                id,
                "operator",
                Ending.of(REJECTED).body(),
                Decision.of(REJECTED).body());
    }

    /** The verdict that the provider acted, with what it would have answered. */
    public boolean happened(UUID id, JsonNode answer, Signature by) {
        return decide(id, "happened", Decision.of(Outcome.succeeded(answer)), by);
    }

    /** The verdict that the provider did not act, and that the command is to be rejected. */
    public boolean didNotHappen(UUID id, Signature by) {
        return decide(id, "did-not-happen", Decision.of(NOT_DONE), by);
    }

    /** The verdict that the provider did not act, and may be called once more. */
    public boolean sendAgain(UUID id, Signature by) {
        return intervene(SEND_AGAIN, "send-again", by, id);
    }

    /** Notes that a person has dealt with a loss of commits, or with evidence that contradicts a command's record. */
    public boolean acknowledge(UUID id, Signature by) {
        return intervene(ACKNOWLEDGE, "acknowledge", by, id, id);
    }

    private boolean decide(UUID id, String action, Decision decision, Signature by) {
        return intervene(DECIDE, action, by, decision.state().word(), decision.body(), id);
    }

    private boolean intervene(String sql, String action, Signature by, Object... parameters) {
        Object[] all = Stream.concat(Arrays.stream(parameters), Stream.of(action, by.operator(), by.reason()))
                .toArray();
        return database.change(sql, all) == 1;
    }

    private static String signed(String changed) {
        return "with " + changed + """

                insert into onceward.interventions (command_id, action, operator, reason)
                select id, ?, ?, ? from changed
                returning command_id
                """;
    }
}
