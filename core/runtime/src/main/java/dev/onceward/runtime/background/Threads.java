package dev.onceward.runtime.background;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Starts, pauses and stops our background threads. */
public final class Threads {

    // One run that hung must not put its job off for minutes.
    private static final Duration MAX_REST = Duration.ofSeconds(10);

    private Threads() {}

    /** Daemon threads, so that a handler that never returns cannot keep the process alive. */
    public static ThreadFactory named(String name) {
        var factory = new CustomizableThreadFactory("onceward-" + name.replace(' ', '-') + "-");
        factory.setDaemon(true);
        return factory;
    }

    /** Sleeps. We interrupt a thread only to stop it, so an interrupt ends the caller with an exception. */
    public static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Stopped", e);
        }
    }

    /**
     * Pauses in proportion to the work just done, so that a background job takes a bounded share of a core.
     *
     * @param startedAt when the work began, by {@link System#nanoTime}
     */
    public static void restAfterWork(long startedAt, int factor) {
        pause(Duration.ofNanos(Math.min((System.nanoTime() - startedAt) * factor, MAX_REST.toNanos())));
    }

    /** Lets running work finish for a time, then interrupts it. */
    public static void stop(ExecutorService executor, Duration patience) {
        executor.shutdown();
        try {
            executor.awaitTermination(patience.toMillis(), MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        executor.shutdownNow();
    }
}
