package dev.onceward.intake.records;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.onceward.runtime.background.Threads;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;

/** Runs the statements that may scan a backlog or wait for a handler, and so must share no batch with others. */
public final class SlowStatements implements AutoCloseable {
    // These leave most of a default pool of ten connections to the rest.
    private static final int THREADS = 4;
    // Any more are refused at once, instead of timing out in the queue.
    private static final int MAX_QUEUED = 1_000;

    private final ExecutorService threads = new ThreadPoolExecutor(
            THREADS, THREADS, 0, SECONDS, new ArrayBlockingQueue<>(MAX_QUEUED), Threads.named("list and cancel"));

    public <T> CompletableFuture<T> run(Supplier<T> statement) {
        return CompletableFuture.supplyAsync(statement, threads);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
