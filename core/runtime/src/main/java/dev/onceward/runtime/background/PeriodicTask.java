package dev.onceward.runtime.background;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.onceward.runtime.failures.Failures;
import dev.onceward.runtime.failures.OutOfMemoryExit;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** Repeats a job on a thread of its own. It outlasts failures, and logs only when they start and when they end. */
public final class PeriodicTask implements AutoCloseable {
    // A count then takes about 2% of one connection's time.
    private static final int REST_FACTOR = 50;

    /** One run of the job. */
    @FunctionalInterface
    public interface Job {
        void run() throws Exception;
    }

    private final ScheduledExecutorService thread;
    private final OutageLog outages;
    private volatile boolean succeeding;

    public PeriodicTask(String name, Duration pause, Job job) {
        outages = new OutageLog(name);
        thread = Executors.newSingleThreadScheduledExecutor(Threads.named(name));
        thread.scheduleWithFixedDelay(() -> runOnce(job), 0, pause.toMillis(), MILLISECONDS);
    }

    /** For a job that grows with the backlog: the longer a run took, the longer the pause after it. */
    public static PeriodicTask sparing(String name, Duration pause, Job job) {
        return new PeriodicTask(name, pause, () -> {
            long start = System.nanoTime();
            try {
                job.run();
            } finally {
                Threads.restAfterWork(start, REST_FACTOR);
            }
        });
    }

    /** Whether the job has run, and its last run ended well. */
    public boolean isSucceeding() {
        return succeeding;
    }

    /** Interrupts the run that is under way. */
    @Override
    public void close() {
        thread.shutdownNow();
    }

    private void runOnce(Job job) {
        try {
            job.run();
            succeeding = true;
            outages.worked();
        } catch (Exception | Error e) {
            OutOfMemoryExit.exitIfCauseOf(e);
            succeeding = false;
            if (!thread.isShutdown()) {
                outages.failed(Failures.forLog(e));
            }
        }
    }
}
