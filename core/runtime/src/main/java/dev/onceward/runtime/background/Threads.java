package dev.onceward.runtime.background;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Starts, pauses and stops our background threads. */
public final class Threads {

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
