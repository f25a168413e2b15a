package dev.onceward.engine.external;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.onceward.schema.CallNotice;
import java.util.concurrent.CompletableFuture;

/** A store outside the database that is told of each external call before it starts, as the database may lose it. */
@FunctionalInterface
public interface CallJournal {
    /** For a database that cannot fail over, such as a test's. */
    CallJournal NONE = (notice, key) -> completedFuture(true);

    /**
     * Completes once the notice is stored.
     *
     * @param key the command's idempotency key
     */
    CompletableFuture<Boolean> write(CallNotice notice, String key);
}
