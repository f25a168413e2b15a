package dev.onceward.engine.transaction;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.onceward.runtime.background.Threads;
import dev.onceward.runtime.failures.OutOfMemoryExit;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Runs handlers on threads of their own, so that a worker can walk away from one that hangs. */
public final class HandlerThreads implements AutoCloseable {
    // Each holds a stack, and perhaps memory. With this many the liveness probe asks for a restart.
    private static final int MAX_STUCK = 200;

    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("handler"));
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicInteger awaited = new AtomicInteger();

    /**
     * Waits for the work. If it does not end, this runs the last step and then interrupts it.
     *
     * @param timeLeft in nanoseconds; it is asked again after each wait, as a deadline may move
     */
    public <T> T run(Supplier<T> work, LongSupplier timeLeft, Runnable beforeInterrupt)
            throws ExecutionException, TimeoutException {
        Future<T> result = threads.submit(() -> {
            running.incrementAndGet();
            try {
                return work.get();
            } catch (RuntimeException | Error e) {
                OutOfMemoryExit.exitIfCauseOf(e);
                throw e;
            } finally {
                running.decrementAndGet();
            }
        });
        awaited.incrementAndGet();
        try {
            return await(result, timeLeft);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The engine has stopped", e);
        } finally {
            awaited.decrementAndGet();
            if (!result.isDone()) {
                beforeInterrupt.run();
                result.cancel(true);
            }
        }
    }

    public boolean isLive() {
        return running.get() - awaited.get() < MAX_STUCK;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private static <T> T await(Future<T> result, LongSupplier timeLeft)
            throws ExecutionException, TimeoutException, InterruptedException {
        while (true) {
            try {
                return result.get(timeLeft.getAsLong(), NANOSECONDS);
            } catch (TimeoutException e) {
                if (timeLeft.getAsLong() <= 0) {
                    throw e;
                }
            }
        }
    }
}
