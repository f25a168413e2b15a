package dev.onceward.intake.records;

import dev.onceward.runtime.background.PeriodicTask;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Fails futures that are not done within one time limit. They come in the order of their deadlines, so one queue serves
 * all. On JDK 25, {@code orTimeout} was measured at 10 microseconds of CPU for each future, and this at under 2.
 */
public final class Deadlines implements AutoCloseable {
    // Small beside the limits, which are seconds.
    private static final Duration PRECISION = Duration.ofMillis(50);

    /** @param open is emptied when the future is done, so that one slow future keeps no later answer in memory */
    private record Watched(AtomicReference<@Nullable CompletableFuture<?>> open, long deadline) {}

    private final long limitNanos;
    private final Queue<Watched> watched = new ConcurrentLinkedQueue<>();
    private final PeriodicTask watcher;

    public Deadlines(String name, Duration limit) {
        limitNanos = limit.toNanos();
        watcher = new PeriodicTask(name + " deadlines", PRECISION, this::sweep);
    }

    public <T> CompletableFuture<T> watch(CompletableFuture<T> future) {
        var open = new AtomicReference<@Nullable CompletableFuture<?>>(future);
        watched.add(new Watched(open, System.nanoTime() + limitNanos));
        future.whenComplete((answer, failure) -> open.set(null));
        return future;
    }

    @Override
    public void close() {
        watcher.close();
    }

    private void sweep() {
        long now = System.nanoTime();
        for (Watched first = watched.peek(); first != null; first = watched.peek()) {
            CompletableFuture<?> future = first.open().get();
            if (future != null) {
                if (now - first.deadline() < 0) {
                    return;
                }
                future.completeExceptionally(new TimeoutException());
            }
            watched.remove();
        }
    }
}
