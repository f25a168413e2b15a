package dev.onceward.engine;

import dev.onceward.engine.TransactionFailure.Fault;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Rows;
import dev.onceward.schema.failures.Failures;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts a command's next try on its record. The relay publishes it when that is due, so no partition waits for it. */
final class Setbacks {
    private static final Logger log = LoggerFactory.getLogger(Setbacks.class);

    // "run_at <= now()" makes a repeat harmless, should the acknowledgement be lost. Doubt is never hidden by parking.
    private static final String FAIL = """
            update onceward.unfinished
            set attempts = attempts + 1, crashes = 0, free_retries = 0, last_error = ?, in_flight = false,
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
            set crashes = 0, free_retries = free_retries + 1, last_error = ?, in_flight = false,
                publish_at = now() + least(?::interval * 2 ^ least(free_retries, 24), ?::interval) * (1 - random() / 2)
            where id = (select id from onceward.unfinished where id = ? and run_at <= now() for update skip locked)
            returning free_retries
            """;
    // An ordinary deadlock or outage is over long before this many in a row, with their growing pauses.
    private static final int MAX_UNCLEAR_FAILURES = 5;
    private static final Duration FIRST_FREE_PAUSE = Duration.ofSeconds(1);

    // The pause grows with the command's age, so that a deploy that takes long does not flood the topic.
    private static final String LEAVE = """
            update onceward.unfinished as waiting
            set crashes = 0, in_flight = false,
                last_error = case when last_error is null then reason
                                  when starts_with(last_error, reason) then last_error
                                  else left(reason || '. Before that: ' || last_error, 4000) end,
                publish_at = now() + (select least(greatest((now() - created_at) / 4, '2 seconds'), '1 minute')
                                      from onceward.commands where id = waiting.id)
            from (select ?::text as reason) as given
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
        if (failure.fault() == Fault.COMMAND) {
            fail(id, failure.reason(), policy, meters);
            return;
        }
        List<Integer> inARow = database.query(
                POSTPONE,
                row -> row.getInt("free_retries"),
                Failures.forRecord(failure.reason()),
                Collections.min(List.of(FIRST_FREE_PAUSE, policy.backoff())),
                policy.maxBackoff(),
                id);
        if (failure.fault() == Fault.UNCLEAR && inARow.stream().anyMatch(count -> count > MAX_UNCLEAR_FAILURES)) {
            fail(id, failure.reason(), policy, meters);
        } else {
            log.info("Command {} will run again at no cost: {}", id, Failures.forLog(failure.reason()));
        }
    }

    /** Costs no attempt: a processor of another release may be able to read them. */
    void recordUnreadable(Claimed<?> claimed) {
        claimed.unreadable().entrySet().stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getValue, Collectors.mapping(Map.Entry::getKey, Collectors.toList())))
                .forEach((misfit, ids) -> leave(ids.toArray(UUID[]::new), misfit, Set.of()));
    }

    /** Costs no attempt. Commands of the known types stay as they are, whatever their messages said. */
    void leaveUnknownTypes(UUID[] ids, Set<String> knownTypes) {
        leave(ids, "The last processor to see it does not know its type", knownTypes);
    }

    private void leave(UUID[] ids, String reason, Set<String> exceptTypes) {
        List<UUID> left = database.query(LEAVE, Rows::id, reason, ids, exceptTypes.toArray(String[]::new));
        if (!left.isEmpty()) {
            log.warn(
                    "Command {} and {} more wait for a release that can run them. {}",
                    left.get(0),
                    left.size() - 1,
                    reason);
        }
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
            log.warn(
                    "Command {} failed and is {}: {}",
                    id,
                    state.word(),
                    Failures.forLog(reason),
                    Failures.withoutMessages(reason));
            meters.failed();
            if (state == State.PARKED) {
                meters.entered(state);
            }
        }
    }
}
