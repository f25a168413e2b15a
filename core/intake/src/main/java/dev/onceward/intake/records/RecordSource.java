package dev.onceward.intake.records;

import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.Submission;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Where the intake gets its records: the database, or a cache in front of it. */
public interface RecordSource {
    /**
     * Completes with a new record once it has committed, or with the one that an earlier request made under the key.
     *
     * @param waits whether the caller is going to wait for the outcome
     */
    CompletableFuture<Admission> admit(Submission submission, boolean waits);

    /** Completes with the final record, or with the latest one when the patience has run out. */
    CompletableFuture<CommandRecord> await(CommandRecord record, Duration patience);
}
