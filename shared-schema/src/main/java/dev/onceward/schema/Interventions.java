package dev.onceward.schema;

import dev.onceward.handler.Outcome;
import dev.onceward.schema.database.Database;
import java.util.UUID;
import org.springframework.util.Assert;

/** The transitions that a person makes. Each is one statement, and says whether the command was in a state for it. */
public final class Interventions {

    // It waits for a handler that holds the claim, and then finds the command gone.
    private static final String CANCEL = """
            with cancelled as (
              delete from onceward.unfinished where id = ? and state in ('pending', 'parked') returning id, attempts
            )
            insert into onceward.outcomes (id, attempts, state, body)
            select id, attempts, 'rejected', ? from cancelled
            returning id
            """;

    private static final String RETRY = """
            with released as (
              update onceward.unfinished
              set state = 'pending', attempts = 0, crashes = 0, run_at = now(), publish_at = now(), in_flight = false
              where id = ? and state = 'parked'
              returning id
            )
            insert into onceward.interventions (command_id, action, operator, reason)
            select id, 'retry', ?, ? from released
            returning command_id
            """;

    private static final String REJECT = """
            with rejected as (
              delete from onceward.unfinished where id = ? and state = 'parked' returning id, attempts
            ), ended as (
              insert into onceward.outcomes (id, attempts, state, body) select id, attempts, 'rejected', ? from rejected
            )
            insert into onceward.interventions (command_id, action, operator, reason)
            select id, 'reject', ?, ? from rejected
            returning command_id
            """;

    public static final String CANCELLED_CODE = "cancelled";

    private static final Ending CANCELLED =
            Ending.of(Outcome.rejected(CANCELLED_CODE, "The caller cancelled this command."));
    private static final Ending REJECTED =
            Ending.of(Outcome.rejected("rejected-by-operator", "An operator rejected this command."));

    /** Who intervenes, and why. Both are stored. */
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
        return database.change(CANCEL, id, CANCELLED.body()) == 1;
    }

    /** Gives a parked command a fresh set of attempts. */
    public boolean retry(UUID id, Signature by) {
        return database.change(RETRY, id, by.operator(), by.reason()) == 1;
    }

    /** Ends a parked command as rejected. */
    public boolean reject(UUID id, Signature by) {
        return database.change(REJECT, id, REJECTED.body(), by.operator(), by.reason()) == 1;
    }
}
