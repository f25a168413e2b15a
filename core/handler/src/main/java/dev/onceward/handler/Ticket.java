package dev.onceward.handler;

import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** A recorded command. Each method that asks the database throws, or fails with, a {@link RetryLaterException} in an outage. */
public interface Ticket<R> {
    /** The same for every retry. {@code /commands/{id}} shows the command to its caller. */
    UUID id();

    /** Whether the call that returned this ticket made the record. */
    boolean isNew();

    /** Where the command stands now. */
    CommandState state();

    /**
     * Rejects the command with the code {@code cancelled}, unless it has had an effect or may have. That commits by
     * itself, and may be repeated.
     *
     * @return false if it is too late
     * @throws IllegalStateException inside the transaction that submitted the command
     */
    boolean cancel();

    /**
     * Waits for the command's end, and holds no thread meanwhile. The future is empty if the command is unfinished when
     * the time is over, or when the application stops or has too many waits. It fails with a {@link
     * ResultExpiredException} if the outcome has been purged.
     *
     * @throws IllegalStateException inside the transaction that submitted the command, which cannot start before that commits
     */
    CompletableFuture<Optional<Outcome<R>>> outcome(Duration patience);
}
