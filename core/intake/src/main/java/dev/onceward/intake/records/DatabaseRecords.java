package dev.onceward.intake.records;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.Dispatcher;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.Submission;
import dev.onceward.schema.store.SubmissionStore;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Gives a request its record: a new one, or the one that an earlier request made under the same key. */
public final class DatabaseRecords implements RecordSource, AutoCloseable {

    // The share of retries is averaged over about one batch.
    private static final int RECENT_REQUESTS = 64;

    private final RecordLoader records;
    private final TenantQuota quota;
    private final Waiters waiters;
    private final Recorder recorder;

    // A request may take two statements, and has one time limit for both.
    private final Deadlines deadlines = new Deadlines("admission", BatchLoader.TIME_LIMIT);
    // About how many of the recent requests were retries. Threads may overwrite each other's counts.
    private volatile float retryShare;

    /**
     * Starts the thread that records.
     *
     * @param dispatcher gets the messages of new records after their commit
     * @param maxQueuedBytes for the requests that wait to be recorded
     */
    public DatabaseRecords(
            SubmissionStore submissions,
            RecordLoader records,
            TenantQuota quota,
            Waiters waiters,
            Dispatcher dispatcher,
            long maxQueuedBytes) {

        this.records = records;
        this.quota = quota;
        this.waiters = waiters;
        recorder = new Recorder(submissions, quota, dispatcher, maxQueuedBytes);
    }

    @Override
    public CompletableFuture<CommandRecord> await(CommandRecord record, Duration patience) {
        return waiters.await(record, patience);
    }

    @Override
    public CompletableFuture<Optional<CommandRecord>> find(ScopedKey key) {
        return records.find(key);
    }

    @Override
    public CompletableFuture<Admission> admit(Submission submission, boolean waits) {
        // A new key needs only the insert, and a retry only the read. So we start with whichever is more likely.
        CompletableFuture<Admission> admitted =
                retryShare > 0.75 ? existingOrNew(submission) : newOrExisting(submission);
        return deadlines.watch(admitted.thenApply(this::count));
    }

    private CompletableFuture<Admission> newOrExisting(Submission submission) {
        if (quota.isFull(submission.key().caller().tenant())) {
            return existingOr(submission.key(), QuotaExceededException::new);
        }

        return recorder.record(submission)
                .thenCompose(made -> made.isPresent()
                        ? completedFuture(new Admission(made.get(), true))
                        : existingOrNew(submission));
    }

    @Override
    public void close() {
        recorder.close();

        deadlines.close();
    }

    @SuppressWarnings("NonAtomicVolatileUpdate")
    private Admission count(Admission admission) {
        retryShare += ((admission.isNew() ? 0 : 1) - retryShare) / RECENT_REQUESTS;
        return admission;
    }

    // After an insert, the read is a statement of its own, as the insert's snapshot may be older than the row that it
    // ran into. If it then finds nothing, the purge has freed the key in between.
    private CompletableFuture<Admission> existingOrNew(Submission submission) {
        return records.find(submission.key())
                .thenCompose(found -> found.isPresent()
                        ? completedFuture(new Admission(found.get(), false))
                        : newOrExisting(submission));
    }
}
