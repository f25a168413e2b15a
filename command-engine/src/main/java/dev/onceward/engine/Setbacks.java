package dev.onceward.engine;

import dev.onceward.schema.State;
import dev.onceward.schema.database.Failures;
import dev.onceward.schema.database.Rows;
import java.util.Set;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Puts a command's next try on its record. The relay publishes it when that is due, so no partition waits for it. */
final class Setbacks {
    private static final Logger log = LoggerFactory.getLogger(Setbacks.class);

    // "run_at <= now()" makes a repeat harmless, should the acknowledgement be lost. Doubt is never hidden by parking.
    private static final String FAIL = """
            update onceward.unfinished
            set attempts = attempts + 1, crashes = 0, last_error = ?, in_flight = false,
                (state, run_at, publish_at) = (
                  select case when state <> 'pending' then 'awaiting_verification' when next is null then 'parked' else state end, next, next
                  from (select case when attempts + 1 < ? then
                          now() + least(?::interval * 2 ^ least(attempts, 24), ?::interval) * (1 - random() / 2)
                        end as next offset 0) as backoff)
            where id = ? and run_at <= now()
            returning state
            """;

    private static final String POSTPONE = """
            update onceward.unfinished
            set crashes = 0, last_error = ?, in_flight = false, publish_at = now() + interval '1 second' * random()
            where id = (select id from onceward.unfinished where id = ? and run_at <= now() for update skip locked)
            returning id
            """;

    // The pause grows with the command's age, so that a deploy that takes long does not flood the topic.
    private static final String LEAVE = """
            update onceward.unfinished as waiting
            set crashes = 0, in_flight = false,
                last_error = 'The last processor to see it does not know its type, or a member of its request',
                publish_at = now() + (select least(greatest((now() - created_at) / 4, '2 seconds'), '1 minute')
                                      from onceward.commands where id = waiting.id)
            where id = any(array(select id from onceward.unfinished
                                 where id = any(?) and type <> all(?::text[]) and run_at <= now()
                                 for update skip locked))
            returning id
            """;

    private static final String PUBLISH_LATER = """
            update onceward.unfinished as waiting
            set in_flight = false,
                publish_at = now() + (select least(greatest((now() - created_at) / 4, '5 seconds'), '5 minutes')
                                      from onceward.commands where id = waiting.id)
            where id = any(array(select id from onceward.unfinished
                                 where id = any(?) and run_at <= now()
                                 for update skip locked))
            returning id
            """;

    private final PatientDatabase database;

    Setbacks(PatientDatabase database) {
        this.database = database;
    }

    void record(UUID id, TransactionFailure failure, Policy policy, TypeMeters meters) {
        if (failure.costsAttempt()) {
            fail(id, failure.reason(), policy, meters);
        } else {
            log.info("Command {} will run again at no cost: {}", id, Failures.forLog(failure.reason()));
            database.query(POSTPONE, Rows::id, Failures.forRecord(failure.reason()), id);
        }
    }

    void recordUnreadable(Claimed<?> claimed, Policy policy, TypeMeters meters) {
        claimed.unreadable().forEach((id, reason) -> {
            if (reason instanceof UnrecognizedPropertyException) {
                leaveForNewerRelease(new UUID[] {id}, Set.of());
            } else {
                fail(id, reason, policy, meters);
            }
        });
    }

    /** Costs no attempt. Commands of the known types stay as they are, whatever their messages said. */
    void leaveForNewerRelease(UUID[] ids, Set<String> knownTypes) {
        database.query(LEAVE, Rows::id, ids, knownTypes.toArray(String[]::new));
    }

    /** For commands that wait for a free worker, in case this process ends first. */
    void publishLater(UUID[] ids) {
        database.query(PUBLISH_LATER, Rows::id, (Object) ids);
    }

    private void fail(UUID id, Throwable reason, Policy policy, TypeMeters meters) {
        for (State state : database.query(
                FAIL,
                row -> State.of(row.getString("state")),
                Failures.forRecord(reason),
                policy.attempts(),
                policy.backoff(),
                policy.maxBackoff(),
                id)) {
            log.warn("Command {} failed and is {}: {}", id, state.word(), Failures.forLog(reason));
            meters.failed();
            if (state == State.PARKED) {
                meters.entered(state);
            }
        }
    }
}
