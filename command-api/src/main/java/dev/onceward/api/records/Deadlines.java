package dev.onceward.api.records;

import dev.onceward.schema.background.Repeater;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeoutException;

/**
 * Fails futures that are not done within one time limit. They come in the order of their deadlines, so a queue does
 * what would otherwise take a timer for each.
 */
public final class Deadlines implements AutoCloseable {
    private static final Duration PRECISION = Duration.ofMillis(50);

    private record Watched(CompletableFuture<?> future, long deadline) {}

    private final long limitNanos;
    private final Queue<Watched> watched = new ConcurrentLinkedQueue<>();
    private final Repeater watcher;

    public Deadlines(String name, Duration limit) {
        limitNanos = limit.toNanos();
        watcher = new Repeater(name + " deadlines", PRECISION, this::sweep);
    }

    public <T> CompletableFuture<T> watch(CompletableFuture<T> future) {
        watched.add(new Watched(future, System.nanoTime() + limitNanos));
        return future;
    }

    /** Also lets go of those that are done, with the answers that they hold. */
    synchronized void sweep() {
        long now = System.nanoTime();
        for (Watched first = watched.peek(); first != null; first = watched.peek()) {
            if (!first.future().isDone()) {
                if (now - first.deadline() < 0) {
                    return;
                }
                first.future().completeExceptionally(new TimeoutException());
            }
            watched.remove();
        }
    }

    @Override
    public void close() {
        watcher.close();
    }
}
