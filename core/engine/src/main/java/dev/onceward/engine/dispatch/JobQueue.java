package dev.onceward.engine.dispatch;

import dev.onceward.runtime.background.Batcher;
import dev.onceward.runtime.background.Batcher.Limit;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Jobs that wait for workers. It holds no requests, and whoever delivers bounds how many jobs are open. */
public final class JobQueue implements AutoCloseable {
    // Bounds the requests that one transaction holds in memory.
    private static final long MAX_BATCH_BYTES = 1024 * 1024;

    private final Batcher<Job> batcher;

    public JobQueue(String name, int workers, int batchSize, Consumer<List<Job>> work) {
        batcher = new Batcher<>(
                name, workers, new Limit(batchSize, MAX_BATCH_BYTES), Limit.of(Integer.MAX_VALUE), Job::bytes, jobs -> {
                    try {
                        work.accept(jobs);
                    } catch (RuntimeException | Error e) {
                        fail(jobs, e);
                        throw e;
                    }
                });
    }

    public void add(List<Job> jobs) {
        if (!jobs.isEmpty() && !batcher.offer(jobs)) {
            fail(jobs, new IllegalStateException("The engine has stopped"));
        }
    }

    public int size() {
        return batcher.size();
    }

    @Override
    public void close() {
        batcher.close();
    }

    public void close(Duration drainTime) {
        batcher.close(drainTime);
    }

    private static void fail(List<Job> jobs, Throwable cause) {
        jobs.forEach(job -> job.done().completeExceptionally(cause));
    }
}
