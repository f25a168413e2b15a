package dev.onceward.engine;

import dev.onceward.handler.Command;
import java.time.Duration;
import java.util.UUID;

/**
 * The right to make one call or look-up. Its token keeps a worker that comes back late from undoing another's work.
 *
 * @param before the command's state when the lease was taken
 * @param takenAt by this process's clock, no later than the database began to count
 */
record Lease<P>(UUID token, Claimed<P> claimed, boolean isForCall, CallState before, long takenAt) {

    /** A lease lasts this much longer than the time limit, for its commit to be acknowledged. */
    static final Duration LEEWAY = Duration.ofSeconds(2);

    Command<P> command() {
        return claimed.commands().get(0);
    }

    /** Whether a call that starts now ends within the lease. */
    boolean isFresh() {
        return System.nanoTime() - takenAt < LEEWAY.toNanos();
    }
}
