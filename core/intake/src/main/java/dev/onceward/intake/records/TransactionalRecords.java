package dev.onceward.intake.records;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.onceward.runtime.background.Batcher;
import dev.onceward.runtime.background.Batcher.Limit;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.Dispatcher;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.Submission;
import dev.onceward.schema.database.CallersTransaction;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Joining;
import dev.onceward.schema.store.OutboxStore;
import dev.onceward.schema.store.RecordStore;
import dev.onceward.schema.store.SubmissionStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.springframework.dao.DataAccessException;

/** Records commands in the application's own transactions, and has them published promptly after the commit. */
public final class TransactionalRecords implements AutoCloseable {
    // Whatever does not fit is left to the relay.
    private static final int MAX_QUEUED = 10_000;

    private final Database database;
    private final SubmissionStore submissions;
    private final RecordStore store;
    private final TenantQuota quota;
    private final Batcher<UUID> committed;

    public TransactionalRecords(Database database, TenantQuota quota, Dispatcher dispatcher) {
        this.database = database;
        this.quota = quota;
        submissions = new SubmissionStore(database.joining(Joining.APPLICATION));
        store = new RecordStore(database.joining(Joining.APPLICATION));
        var outbox = new OutboxStore(database);
        // The messages are made from the records, as a rollback to a savepoint may have undone some.
        committed = new Batcher<>(
                "committed submissions", 1, Limit.of(OutboxStore.BATCH_SIZE), Limit.of(MAX_QUEUED), id -> 0, ids -> {
                    try {
                        dispatcher.dispatch(outbox.takeScheduled(ids));
                    } catch (DataAccessException expected) {
                        // They stay due, so the relay publishes them.
                    }
                });
    }

    /** The records as this thread's transaction sees them, if it has one on our data source. */
    public Optional<Joined> join() {
        return CallersTransaction.isActiveOn(database.dataSource())
                ? Optional.of(new Joined(CallersTransaction.join(database.dataSource(), committed::offer)))
                : Optional.empty();
    }

    /** A command's request, until the purge. It is read on this thread. */
    public Optional<byte[]> request(UUID id) {
        return store.request(id);
    }

    @Override
    public void close() {
        committed.close();
    }

    /** Its statements run on the caller's thread, so its futures are complete on return. */
    public final class Joined implements Records {
        private final CallersTransaction transaction;

        private Joined(CallersTransaction transaction) {
            this.transaction = transaction;
        }

        public CallersTransaction transaction() {
            return transaction;
        }

        @Override
        public CompletableFuture<Admission> admit(Submission submission, boolean waits) {
            if (quota.isFull(submission.key().caller().tenant())) {
                return existingOr(submission.key(), QuotaExceededException::new);
            }
            Optional<CommandRecord> made = submissions.recordInTransaction(submission);
            if (made.isEmpty()) {
                // If the read finds nothing, the purge has freed the key in between.
                return find(submission.key())
                        .thenCompose(found -> found.isPresent()
                                ? completedFuture(new Admission(found.get(), false))
                                : admit(submission, waits));
            }
            quota.add(submission);
            transaction.noteRecorded(submission.id(), OutboxStore.BATCH_SIZE);
            return completedFuture(new Admission(made.get(), true));
        }

        @Override
        public CompletableFuture<Optional<CommandRecord>> find(ScopedKey key) {
            List<CommandRecord> found = new ArrayList<>();
            store.findByKeys(List.of(key), found::add);
            return completedFuture(found.stream().findAny());
        }
    }
}
