package dev.onceward.engine.transaction;

import static java.util.Objects.requireNonNull;

import dev.onceward.handler.Caller;
import dev.onceward.handler.CallerContext;
import dev.onceward.runtime.failures.Failures;
import dev.onceward.schema.store.ClaimStore;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.ReflectionUtils;

/** Runs a handler's steps inside the application's {@link CallerContext}, if it has one. */
public final class CallerBoundary {
    private static final Logger log = LoggerFactory.getLogger(CallerBoundary.class);

    /** The context did not run the step. */
    public static final class NotEntered extends RuntimeException {
        NotEntered(@Nullable Throwable cause) {
            super("The CallerContext did not run its work", cause);
        }
    }

    private final @Nullable CallerContext context;
    private final ClaimStore claims;
    private final RetryingDatabase database;

    public CallerBoundary(@Nullable CallerContext context, ClaimStore claims, RetryingDatabase database) {
        this.context = context;
        this.claims = claims;
        this.database = database;
    }

    /**
     * Whose the unfinished commands are; empty if there is no context to tell. The context must be entered before the
     * claim, and a message cannot be trusted to name the caller, so this takes a read of its own.
     */
    public Optional<Map<UUID, Caller>> callers(UUID[] ids) {
        return context == null ? Optional.empty() : Optional.of(database.untilDone(() -> claims.callers(ids)));
    }

    /** What the step returns or throws counts, whatever the context makes of it. */
    public <T> T run(@Nullable Caller caller, Supplier<T> step) {
        if (context == null) {
            return step.get();
        }
        var once = new FutureTask<>(step::get);
        try {
            context.runAs(requireNonNull(caller), once);
        } catch (RuntimeException e) {
            if (once.cancel(false)) {
                throw new NotEntered(e);
            }
            log.error("The CallerContext failed after its work, which stands", Failures.withoutMessages(e));
        }
        if (once.cancel(false)) {
            throw new NotEntered(null);
        }
        return resultOf(once);
    }

    private static <T> T resultOf(Future<T> done) {
        try {
            return done.get();
        } catch (ExecutionException e) {
            ReflectionUtils.rethrowRuntimeException(requireNonNull(e.getCause()));
            throw new AssertionError(e);
        } catch (InterruptedException e) {
            throw new AssertionError("A future that is done does not wait", e);
        }
    }
}
