package dev.onceward.api.intake;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.onceward.api.http.Refusal;
import dev.onceward.api.records.CommandRecord;
import dev.onceward.api.records.Deadlines;
import dev.onceward.api.records.Questions;
import dev.onceward.api.records.Questions.Asked;
import dev.onceward.api.records.Records;
import dev.onceward.kafka.Publisher;
import dev.onceward.schema.CommandMessage;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.Submission;
import dev.onceward.schema.Submissions;
import dev.onceward.schema.background.Batcher;
import dev.onceward.schema.background.Batcher.Limit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** Gives a request its record: a new one, or the one that an earlier request made under the same key. */
public final class Intake implements AutoCloseable {
    private static final Limit PUBLISHING_BATCH = new Limit(2_000, 1024 * 1024);
    private static final Limit PUBLISHING_QUEUE = new Limit(10_000, 4 * 1024 * 1024);

    /** A request's record, and whether this request made it. */
    public record Admission(CommandRecord record, boolean isNew) {}

    private static final int RECENT_REQUESTS = 64;

    private final Submissions submissions;
    private final Records records;
    private final Backlog backlog;
    private final Batcher<CommandMessage> publishing;
    private final Questions<Submission, Optional<CommandRecord>> recording;

    // A request may take two statements, and has one time limit for both.
    private final Deadlines deadlines = new Deadlines("admission", Questions.TIME_LIMIT);
    // About how many of the recent requests were retries. Threads may overwrite each other's counts.
    private volatile float retryShare;

    public Intake(Submissions submissions, Records records, Backlog backlog, Publisher publisher) {
        this.submissions = submissions;
        this.records = records;
        this.backlog = backlog;
        publishing = new Batcher<>(
                "publishing",
                1,
                PUBLISHING_BATCH,
                PUBLISHING_QUEUE,
                message -> message.submission().request().length,
                publisher::publish);
        recording = new Questions<>("intake", submission -> submission.request().length, this::record);
    }

    /** Completes only after the record has committed. */
    public CompletableFuture<Admission> admit(Submission submission) {
        // The first statement should be the only one. In a storm of retries that is the read.
        CompletableFuture<Admission> admitted =
                retryShare > 0.75 ? existingOrNew(submission) : newOrExisting(submission);
        return deadlines.watch(admitted.thenApply(this::count));
    }

    private CompletableFuture<Admission> newOrExisting(Submission submission) {
        if (backlog.isFull(submission.key().caller().tenant())) {
            return existingOr(submission.key(), Refusal.backlogFull());
        }

        return recording
                .ask(submission)
                .thenCompose(made -> made.isPresent()
                        ? completedFuture(new Admission(made.get(), true))
                        : existingOrNew(submission));
    }

    /** For a request that may make no record. If it is a retry, its record answers it all the same. */
    public CompletableFuture<Admission> existingOr(ScopedKey key, Refusal refusal) {
        return records.find(key).thenApply(found -> new Admission(found.orElseThrow(() -> refusal), false));
    }

    @Override
    public void close() {
        recording.close();
        publishing.close();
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

    private void record(List<Asked<Submission, Optional<CommandRecord>>> batch) {
        List<CommandMessage> messages =
                submissions.record(batch.stream().map(Asked::question).toList());
        Map<UUID, CommandRecord> made = new HashMap<>();
        for (CommandMessage message : messages) {
            backlog.add(message.submission());
            made.put(message.submission().id(), CommandRecord.justMade(message));
        }
        // Waiters register as they are answered. That comes first, so that no wake-up can overtake them.
        batch.forEach(asked -> asked.answer()
                .complete(Optional.ofNullable(made.get(asked.question().id()))));
        if (!messages.isEmpty()) {
            // If the queue is full, Kafka is down or slow, and the relay publishes these.
            publishing.offer(messages);
        }
    }
}
