package dev.onceward.intake.records;

import dev.onceward.intake.records.BatchLoader.Asked;
import dev.onceward.runtime.background.PeriodicTask;
import dev.onceward.schema.CommandMessage;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.Dispatcher;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.Submission;
import dev.onceward.schema.database.SqlFailures;
import dev.onceward.schema.store.SubmissionStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import org.springframework.dao.DataAccessException;

/**
 * Inserts submissions in batches. An open transaction that has submitted a key makes any other insert of that key wait.
 * Such a key must not hold up its batch, so the batch is split, and the key is tried apart from all others until that
 * transaction ends or the request's time is up.
 */
final class Recorder implements AutoCloseable {
    // Far longer than another process's batch takes to commit, which is the usual holder of a key.
    private static final Duration BATCH_WAIT = Duration.ofMillis(50);
    // Zero would mean no limit.
    private static final Duration SHORTEST_WAIT = Duration.ofMillis(1);
    // The held keys share this time in each round. Shorter tries would fill the database's log with their timeouts.
    private static final Duration HELD_KEYS_WAIT = Duration.ofMillis(250);
    private static final Duration HELD_KEY_PAUSE = Duration.ofMillis(25);
    // Retries of a key that was found held stay out of the batches. This is longer than a client pauses between them.
    private static final Duration HELD_KEY_MEMORY = Duration.ofSeconds(30);

    private final SubmissionStore submissions;
    private final TenantQuota quota;
    private final Dispatcher dispatcher;
    private final BatchLoader<Submission, Optional<CommandRecord>> batches;
    private final Map<ScopedKey, Long> heldAt = new ConcurrentHashMap<>();
    private final Queue<Asked<Submission, Optional<CommandRecord>>> setAside = new ConcurrentLinkedQueue<>();
    private final PeriodicTask retries;

    Recorder(SubmissionStore submissions, TenantQuota quota, Dispatcher dispatcher, long maxQueuedBytes) {
        this.submissions = submissions;
        this.quota = quota;
        this.dispatcher = dispatcher;
        batches = new BatchLoader<>(
                "intake", maxQueuedBytes, submission -> submission.request().length, this::recordBatch);
        retries = new PeriodicTask("retry of held keys", HELD_KEY_PAUSE, this::retryHeldKeys);
    }

    /** Completes after the commit, with nothing if the key is taken. */
    CompletableFuture<Optional<CommandRecord>> record(Submission submission) {
        return batches.ask(submission);
    }

    @Override
    public void close() {
        batches.close();
        retries.close();
    }

    private void recordBatch(List<Asked<Submission, Optional<CommandRecord>>> batch) {
        List<Asked<Submission, Optional<CommandRecord>>> free = batch;
        if (!heldAt.isEmpty()) {
            free = new ArrayList<>();
            for (var asked : batch) {
                (heldAt.containsKey(keyOf(asked)) ? setAside : free).add(asked);
            }
        }
        if (!free.isEmpty() && !tryToRecord(free, BATCH_WAIT)) {
            recordInHalves(byKey(free));
        }
    }

    // Some key of these is held. Each element has the requests of one key.
    private void recordInHalves(List<List<Asked<Submission, Optional<CommandRecord>>>> keys) {
        if (keys.size() == 1) {
            setAside(keys.get(0));
            return;
        }
        for (var half : List.of(keys.subList(0, keys.size() / 2), keys.subList(keys.size() / 2, keys.size()))) {
            if (!tryToRecord(half.stream().flatMap(List::stream).toList(), SHORTEST_WAIT)) {
                recordInHalves(half);
            }
        }
    }

    private void retryHeldKeys() {
        heldAt.values().removeIf(time -> System.nanoTime() - time > HELD_KEY_MEMORY.toNanos());
        List<Asked<Submission, Optional<CommandRecord>>> waiting = new ArrayList<>();
        for (var asked = setAside.poll(); asked != null; asked = setAside.poll()) {
            waiting.add(asked);
        }
        var keys = byKey(waiting);
        for (var twins : keys) {
            var open = twins.stream().filter(asked -> !asked.answer().isDone()).toList();
            try {
                if (!open.isEmpty()) {
                    retry(open, SHORTEST_WAIT.plus(HELD_KEYS_WAIT.dividedBy(keys.size())));
                }
            } catch (DataAccessException e) {
                open.forEach(asked -> asked.answer().completeExceptionally(e));
            }
        }
    }

    private void retry(List<Asked<Submission, Optional<CommandRecord>>> twins, Duration lockWait) {
        if (tryToRecord(twins, lockWait)) {
            heldAt.remove(keyOf(twins.get(0)));
        } else {
            setAside(twins);
        }
    }

    private void setAside(List<Asked<Submission, Optional<CommandRecord>>> twins) {
        heldAt.put(keyOf(twins.get(0)), System.nanoTime());
        setAside.addAll(twins);
    }

    /** False if a key is held. Nothing was stored then. */
    private boolean tryToRecord(List<Asked<Submission, Optional<CommandRecord>>> batch, Duration lockWait) {
        List<CommandMessage> messages;
        try {
            messages = submissions.record(batch.stream().map(Asked::question).toList(), lockWait);
        } catch (DataAccessException e) {
            if (SqlFailures.isLockTimeout(e)) {
                return false;
            }
            throw e;
        }
        Map<UUID, CommandRecord> made = new HashMap<>();
        for (CommandMessage message : messages) {
            quota.add(message.submission());
            made.put(message.submission().id(), CommandRecord.justMade(message));
        }
        // Waiters register as they are answered. That comes first, so that no wake-up can overtake them.
        batch.forEach(asked -> asked.answer()
                .complete(Optional.ofNullable(made.get(asked.question().id()))));
        if (!messages.isEmpty()) {
            dispatcher.dispatch(messages);
        }
        return true;
    }

    private static List<List<Asked<Submission, Optional<CommandRecord>>>> byKey(
            List<Asked<Submission, Optional<CommandRecord>>> batch) {
        return List.copyOf(
                batch.stream().collect(Collectors.groupingBy(Recorder::keyOf)).values());
    }

    private static ScopedKey keyOf(Asked<Submission, ?> asked) {
        return asked.question().key();
    }
}
