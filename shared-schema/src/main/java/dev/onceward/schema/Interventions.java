package dev.onceward.schema;

import dev.onceward.handler.Outcome;
import dev.onceward.schema.database.Database;
import java.util.Arrays;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;

/** The transitions that a person makes. Each is one statement, and says whether the command was in a state for it. */
public final class Interventions {
    public static final String CANCELLED_CODE = "cancelled";

    // It waits for a handler that holds the claim, and then finds the command gone or prepared.
    private static final String CANCEL = """
            with cancelled as (
              delete from onceward.unfinished
              where id = ? and state in ('pending', 'parked') and not prepared and decided_by is null
              returning id, attempts
            )
            insert into onceward.outcomes (id, attempts, state, body)
            select id, attempts, 'rejected', ? from cancelled
            returning id
            """;

    private static final String DUE =
            "attempts = 0, crashes = 0, run_at = now(), publish_at = now(), in_flight = false";

    private static final String RETRY = signed("""
            changed as (
              update onceward.unfinished set state = case when state = 'parked' then 'pending' else state end, %s
              where id = ? and run_at is null
              returning id
            )""".formatted(DUE));

    // What has been prepared must be settled, which only a processor can do. Nobody overrules a provider.
    private static final String REJECT = signed("""
            dropped as (
              delete from onceward.unfinished
              where id = ? and state = 'parked' and not prepared and decided_by is distinct from 'provider'
              returning id, attempts
            ), ended as (
              insert into onceward.outcomes (id, attempts, state, body) select id, attempts, 'rejected', ? from dropped
            ), to_settle as (
              update onceward.unfinished
              set state = 'pending', decided_by = 'operator', decision_state = 'rejected', decision_body = ?, %s
              where id = ? and state = 'parked' and prepared and decided_by is distinct from 'provider'
              returning id
            ), changed as (select id from dropped union all select id from to_settle)""".formatted(DUE));

    // A verdict that could not be settled may be replaced. None is taken while a call's lease runs.
    private static final String DECIDE = signed("""
            changed as (
              update onceward.unfinished
              set state = 'pending', decided_by = 'operator', decision_state = ?, decision_body = ?, lease = null, %s
              where id = ? and ((state = 'awaiting_verification' and coalesce(call_ends_at <= now(), true))
                                or decided_by = 'operator')
              returning id
            )""".formatted(DUE));

    private static final String SEND_AGAIN = signed("""
            changed as (
              update onceward.unfinished set resend_allowed = true, lease = null, %s
              where id = ? and state = 'awaiting_verification' and coalesce(call_ends_at <= now(), true)
              returning id
            )""".formatted(DUE));

    private static final String ACKNOWLEDGE = signed("""
            changed as (select command_id as id from onceward.evidence where command_id = ? and contradicts limit 1)""");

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

    /** Rejects a command that has had no effect, for its caller. */
    public boolean cancel(UUID id) {
        return database.change(CANCEL, id, Ending.of(CANCELLED).body()) == 1;
    }

    /** Gives a command that waits for an operator a fresh set of attempts. One that is in doubt stays in doubt. */
    public boolean retry(UUID id, Signature by) {
        return intervene(RETRY, "retry", by, id);
    }

    /** Gives a parked command up. */
    public boolean reject(UUID id, Signature by) {
        return intervene(
                REJECT,
                "reject",
                by,
                id,
                Ending.of(REJECTED).body(),
                Decision.of(REJECTED).body(),
                id);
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

    /** Notes that a person has dealt with evidence that contradicts the record. The command stays as it is. */
    public boolean acknowledge(UUID id, Signature by) {
        return intervene(ACKNOWLEDGE, "acknowledge", by, id);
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
