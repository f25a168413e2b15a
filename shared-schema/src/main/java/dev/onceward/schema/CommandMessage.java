package dev.onceward.schema;

import java.time.Instant;

/**
 * A message that says "look at this record". It carries enough to make the record again after the
 * database has lost it, but a processor reads only its id and hints.
 *
 * @param failedAttempts lets a processor keep a command that has failed before out of the others' batches
 * @param sentAt by the database's clock, like all our times
 */
public record CommandMessage(Submission submission, Instant createdAt, int failedAttempts, Instant sentAt) {

    /** A command's first message. */
    public static CommandMessage first(Submission submission, Instant createdAt) {
        return new CommandMessage(submission, createdAt, 0, createdAt);
    }

    /** For a topic that is too small for the request. The command still runs, from its record. */
    public CommandMessage withoutRequest() {
        var bare = new Submission(
                submission.id(), submission.key(), submission.fingerprint(), new byte[0], submission.trace());
        return new CommandMessage(bare, createdAt, failedAttempts, sentAt);
    }
}
