package dev.onceward.schema.background;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.onceward.schema.database.Failures;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Repeats a job on a thread of its own. It outlasts failures, and logs only when they start and when they end. */
public final class Repeater implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Repeater.class);

    /** One run of the job. */
    @FunctionalInterface
    public interface Job {
        void run() throws Exception;
    }

    private final String name;
    private final ScheduledExecutorService thread;
    private volatile boolean succeeding;
    private boolean failing;

    public Repeater(String name, Duration pause, Job job) {
        this.name = name;
        thread = Executors.newSingleThreadScheduledExecutor(Threads.named(name));
        thread.scheduleWithFixedDelay(() -> runOnce(job), 0, pause.toMillis(), MILLISECONDS);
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
            if (failing) {
                log.info("The {} works again", name);
            }
            failing = false;
        } catch (Exception | Error e) {
            if (!failing && !thread.isShutdown()) {
                log.warn("The {} failed and keeps trying: {}", name, Failures.forLog(e));
            }
            failing = true;
        }
        succeeding = !failing;
    }
}
