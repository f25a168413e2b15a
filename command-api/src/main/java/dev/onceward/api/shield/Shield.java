package dev.onceward.api.shield;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.onceward.api.intake.Intake;
import dev.onceward.api.intake.Intake.Admission;
import dev.onceward.api.records.CommandRecord;
import dev.onceward.schema.Submission;
import java.util.concurrent.CompletableFuture;

/** What stands between a storm of retries and the database. It can only ever say "not final yet". */
public interface Shield extends AutoCloseable {
    Shield NONE = new Shield() {};

    /**
     * Gives a request its record, from the intake unless it is a retry that the shield knows.
     *
     * @param mayAnswer false for a request that needs the database anyway
     */
    default CompletableFuture<Admission> admit(Submission submission, boolean mayAnswer, Intake intake) {
        return intake.admit(submission);
    }

    /** Completes with the record once a client may hear of it: a final one must not be called unfinished again. */
    default CompletableFuture<CommandRecord> beforeTelling(CommandRecord record) {
        return completedFuture(record);
    }

    @Override
    default void close() {}
}
