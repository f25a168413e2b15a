package dev.onceward.engine.dispatch;

import dev.onceward.engine.transaction.Claimed;
import dev.onceward.engine.transaction.Policy;
import dev.onceward.engine.transaction.RetryingDatabase;
import dev.onceward.engine.transaction.TransactionFailure;
import dev.onceward.engine.transaction.TransactionFailure.Fault;
import dev.onceward.engine.transaction.TypeMeters;
import dev.onceward.runtime.failures.Failures;
import dev.onceward.schema.Backoff;
import dev.onceward.schema.State;
import dev.onceward.schema.store.RetryStore;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides when a command that did not end runs next. That goes on its record, so no partition waits for it. */
public final class RetryScheduler {
    private static final Logger log = LoggerFactory.getLogger(RetryScheduler.class);

    // An ordinary deadlock or outage is over long before this many in a row, with their growing pauses.
    private static final int MAX_UNCLEAR_FAILURES = 5;
    // A type's long back-off is meant for its own failures.
    private static final Duration FIRST_FREE_PAUSE = Duration.ofSeconds(1);
    // A deploy that takes long must not flood the topic, and one that has ended must soon show.
    private static final Backoff DURING_DEPLOY = new Backoff(Duration.ofSeconds(2), Duration.ofMinutes(1));
    // A command that waits in memory needs another message only if this process ends, so that can come late.
    private static final Backoff WHILE_QUEUED_HERE = new Backoff(Duration.ofSeconds(10), Duration.ofMinutes(5));

    private final RetryStore store;
    private final RetryingDatabase database;

    public RetryScheduler(RetryStore store, RetryingDatabase database) {
        this.store = store;
        this.database = database;
    }

    public void afterFailure(UUID id, TransactionFailure failure, Policy policy, TypeMeters meters) {
        Throwable reason = failure.reason();
        if (failure.fault() != Fault.COMMAND) {
            int inARow = postpone(id, reason, policy.backoff());
            if (failure.fault() == Fault.ELSEWHERE || inARow <= MAX_UNCLEAR_FAILURES) {
                log.info("Command {} will run again at no cost: {}", id, Failures.forLog(reason));
                return;
            }
        }
        database.untilDone(() -> store.fail(id, Failures.forRecord(reason), policy.attempts(), policy.backoff()))
                .ifPresent(state -> {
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
                });
    }

    /** Costs no attempt: a processor of another release may be able to read them. */
    public void leaveUnreadable(Claimed<?> claimed) {
        claimed.unreadable().entrySet().stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getValue, Collectors.mapping(Map.Entry::getKey, Collectors.toList())))
                .forEach((misfit, ids) -> leave(ids.toArray(UUID[]::new), misfit, Set.of()));
    }

    /** Costs no attempt. Commands of the known types stay as they are, whatever their messages said. */
    public void leaveUnknownTypes(UUID[] ids, Set<String> knownTypes) {
        leave(ids, "The last processor to see it does not know its type", knownTypes);
    }

    /** For commands that wait for a free worker, in case this process ends first. */
    public void publishLater(UUID[] ids) {
        database.untilDone(() -> store.publishLater(ids, WHILE_QUEUED_HERE));
    }

    private int postpone(UUID id, Throwable reason, Backoff usual) {
        var backoff = new Backoff(Collections.min(List.of(FIRST_FREE_PAUSE, usual.first())), usual.max());
        return database.untilDone(() -> store.postpone(id, Failures.forRecord(reason), backoff));
    }

    private void leave(UUID[] ids, String reason, Set<String> exceptTypes) {
        List<UUID> left = database.untilDone(() -> store.leave(ids, reason, exceptTypes, DURING_DEPLOY));
        if (!left.isEmpty()) {
            log.warn(
                    "Command {} and {} more wait for a release that can run them. {}",
                    left.get(0),
                    left.size() - 1,
                    reason);
        }
    }
}
