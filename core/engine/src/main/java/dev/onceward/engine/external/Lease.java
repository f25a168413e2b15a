package dev.onceward.engine.external;

import dev.onceward.engine.transaction.Claimed;
import dev.onceward.handler.Command;
import dev.onceward.schema.CallNotice;
import dev.onceward.schema.CallState;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The right to make one call or look-up. Its token keeps a worker that comes back late from undoing another's work.
 *
 * @param call absent for a look-up
 * @param before the command's state when the lease was taken
 * @param takenAt by this process's clock, no later than the database began to count
 */
public record Lease<P>(
        UUID token, Claimed<P> claimed, @Nullable CallNotice call, CallState before, long takenAt) {

    /** A lease lasts this much longer than the time limit, for its commit to be acknowledged. */
    static final Duration LEEWAY = Duration.ofSeconds(2);

    Command<P> command() {
        return claimed.commands().get(0);
    }

    /** For how many nanoseconds a call may still start, and end within the lease. */
    long timeToStart() {
        return takenAt + LEEWAY.toNanos() - System.nanoTime();
    }
}
