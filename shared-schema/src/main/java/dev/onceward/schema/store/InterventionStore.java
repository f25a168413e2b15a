package dev.onceward.schema.store;

import dev.onceward.handler.Outcome;
import dev.onceward.schema.Decision;
import dev.onceward.schema.Ending;
import dev.onceward.schema.Interventions;
import dev.onceward.schema.Interventions.Signature;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.NamedStatement;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** The transitions that a caller or an operator makes. An operator's is stored with their name and reason. */
public final class InterventionStore implements Interventions {
    // A process that freezes must not hold a processor up.
    private static final Duration MAX_PAUSE = Duration.ofSeconds(5);

    private static final String DUE =
            "attempts = 0, crashes = 0, free_retries = 0, run_at = now(), publish_at = now(), in_flight = false";

    // This waits for a handler that holds the claim, and then finds the command gone or calling.
    private static final String LOCK_TO_WITHDRAW =
            "select state, attempts, prepared from onceward.unfinished where id = :id and "
                    + Transition.WITHDRAW.guard() + " for update";

    private static final String WITHDRAW_PREPARED = """
            update onceward.unfinished
            set state = 'pending', decided_by = :decider, decision_state = 'rejected', decision_body = :body, %s
            where id = :id
            returning id
            """.formatted(DUE);

    private static final String IS_CANCELLED =
            "select from onceward.unfinished where id = :id and decided_by = 'caller'";

    private static final String VERDICT = "state = 'pending', decided_by = coalesce(decided_by, 'operator'),"
            + " decision_state = :state, decision_body = :body, lease = null";

    private static final String RETRY =
            signed(Transition.RETRY, "state = case when state = 'parked' then 'pending' else state end");
    private static final String HAPPENED = signed(Transition.HAPPENED, VERDICT);
    private static final String DID_NOT_HAPPEN = signed(Transition.DID_NOT_HAPPEN, VERDICT);
    private static final String SEND_AGAIN = signed(Transition.SEND_AGAIN, "resend_allowed = true, lease = null");
    private static final String SIGN = signed("select :id::uuid as id");
    private static final String ACKNOWLEDGE = signed("""
            select command_id as id from onceward.evidence where command_id = :id and contradicts
            union select id from onceward.losses where id = :id""");

    // Processors lock the unfinished row. A command that has ended has only the other.
    private static final List<String> LOCKS = List.of(
            "select from onceward.commands where id = :id for no key update",
            "select from onceward.unfinished where id = :id for no key update");

    private static final Outcome<?> CANCELLED = Outcome.rejected(CANCELLED_CODE, "The caller cancelled this command.");
    private static final Outcome<?> REJECTED =
            Outcome.rejected("rejected-by-operator", "An operator rejected this command.");
    private static final Outcome<?> NOT_DONE =
            Outcome.rejected("not-carried-out", "The provider did not carry this command out.");

    /** What came of a cancellation or a rejection. */
    public enum Withdrawal {
        ENDED,
        /** A processor must first release what was prepared. */
        TO_BE_SETTLED,
        TOO_LATE
    }

    private record Locked(State state, int attempts, boolean prepared) {}

    private final Database database;
    private final EndingStore endings;

    public InterventionStore(Database database) {
        this.database = database;
        endings = new EndingStore(database, ids -> WakeUps.send(database, ids));
    }

    @Override
    public boolean cancel(UUID id) {
        return tryToCancel(id) != Withdrawal.TOO_LATE;
    }

    /** A repeat finds that the first cancellation waits to be settled. */
    public Withdrawal tryToCancel(UUID id) {
        return database.inTransaction(MAX_PAUSE, () -> {
            Withdrawal result = withdraw(id, "caller", CANCELLED);
            boolean isRepeat = result == Withdrawal.TOO_LATE
                    && database.sql(IS_CANCELLED).param("id", id).count() == 1;
            return isRepeat ? Withdrawal.TO_BE_SETTLED : result;
        });
    }

    @Override
    public boolean reject(UUID id, Signature by) {
        return database.inTransaction(
                MAX_PAUSE,
                () -> withdraw(id, "operator", REJECTED) != Withdrawal.TOO_LATE
                        && run(database.sql(SIGN), id, "reject", by));
    }

    @Override
    public boolean retry(UUID id, Signature by) {
        return run(database.sql(RETRY), id, "retry", by);
    }

    @Override
    public boolean happened(UUID id, JsonNode answer, Signature by) {
        return run(verdict(HAPPENED, Outcome.succeeded(answer)), id, "happened", by);
    }

    @Override
    public boolean didNotHappen(UUID id, Signature by) {
        return run(verdict(DID_NOT_HAPPEN, NOT_DONE), id, "did-not-happen", by);
    }

    @Override
    public boolean sendAgain(UUID id, Signature by) {
        return run(database.sql(SEND_AGAIN), id, "send-again", by);
    }

    @Override
    public boolean acknowledge(UUID id, Signature by) {
        return run(database.sql(ACKNOWLEDGE), id, "acknowledge", by);
    }

    /** Keeps processors and other operators off the command, between a look at it and a change. A throw rolls back. */
    public void whileLocked(UUID id, Runnable work) {
        database.runInTransaction(MAX_PAUSE, () -> {
            LOCKS.forEach(lock -> database.sql(lock).param("id", id).count());
            work.run();
        });
    }

    private Withdrawal withdraw(UUID id, String decider, Outcome<?> rejection) {
        Locked command = database.sql(LOCK_TO_WITHDRAW)
                .param("id", id)
                .optional(row -> new Locked(
                        State.of(row.getString("state")), row.getInt("attempts"), row.getBoolean("prepared")))
                .orElse(null);
        if (command == null) {
            return Withdrawal.TOO_LATE;
        }
        if (command.prepared()) {
            database.sql(WITHDRAW_PREPARED)
                    .param("id", id)
                    .param("decider", decider)
                    .param("body", Decision.of(rejection).body())
                    .count();
            return Withdrawal.TO_BE_SETTLED;
        }
        endings.end(List.of(new EndingStore.Finished(id, command.attempts(), Ending.of(rejection))), command.state());
        return Withdrawal.ENDED;
    }

    private NamedStatement verdict(String sql, Outcome<?> outcome) {
        Decision decision = Decision.of(outcome);
        return database.sql(sql).param("state", decision.state().word()).param("body", decision.body());
    }

    private static boolean run(NamedStatement statement, UUID id, String action, Signature by) {
        return statement
                        .param("id", id)
                        .param("action", action)
                        .param("operator", by.operator())
                        .param("reason", by.reason())
                        .count()
                == 1;
    }

    private static String signed(Transition transition, String changes) {
        return signed("update onceward.unfinished set %s, %s where id = :id and %s returning id"
                .formatted(changes, DUE, transition.guard()));
    }

    private static String signed(String change) {
        return """
                with changed as (%s)
                insert into onceward.interventions (command_id, action, operator, reason)
                select id, :action, :operator, :reason from changed
                returning command_id
                """.formatted(change);
    }
}
