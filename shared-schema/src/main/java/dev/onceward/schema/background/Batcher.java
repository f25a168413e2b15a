package dev.onceward.schema.background;

import dev.onceward.schema.database.Failures;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A bounded queue whose workers take all that has gathered while they were busy. Nothing waits on a timer, so one
 * item alone is handled at once and batches grow with the load.
 */
public final class Batcher<T> implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Batcher.class);
    private static final Duration DRAIN_TIME = Duration.ofSeconds(3);

    /** A limit on a number of items, and on their size. */
    public record Limit(int count, long bytes) {
        public static Limit of(int count) {
            return new Limit(count, Long.MAX_VALUE);
        }
    }

    private final Limit batchLimit;
    private final Limit queueLimit;
    private final ToIntFunction<T> bytes;
    private final Consumer<List<T>> work;
    private final ExecutorService workers;

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Deque<T> queue = new ArrayDeque<>();
    private long queuedBytes;
    private boolean closed;

    public Batcher(
            String name,
            int workerCount,
            Limit batchLimit,
            Limit queueLimit,
            ToIntFunction<T> bytes,
            Consumer<List<T>> work) {
        this.batchLimit = batchLimit;
        this.queueLimit = queueLimit;
        this.bytes = bytes;
        this.work = work;
        workers = Executors.newFixedThreadPool(workerCount, Threads.named(name));
        for (int i = 0; i < workerCount; i++) {
            workers.execute(this::workUntilClosed);
        }
    }

    /** Queues the items together, or refuses them all because the queue is full or closed. */
    public boolean offer(List<T> items) {
        lock.lock();
        try {
            if (closed || queue.size() >= queueLimit.count() || queuedBytes >= queueLimit.bytes()) {
                return false;
            }
            for (T item : items) {
                queue.add(item);
                queuedBytes += bytes.applyAsInt(item);
            }
            changed.signal();
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Refuses new items, and gives the workers a short time for those that are queued. */
    @Override
    public void close() {
        close(DRAIN_TIME);
    }

    public void close(Duration drainTime) {
        lock.lock();
        try {
            closed = true;
            changed.signalAll();
        } finally {
            lock.unlock();
        }
        Threads.stop(workers, drainTime);
    }

    private void workUntilClosed() {
        for (List<T> batch = take(); !batch.isEmpty() && !Thread.interrupted(); batch = take()) {
            try {
                work.accept(batch);
            } catch (RuntimeException | Error e) {
                log.error("A batch of {} was dropped: {}", batch.size(), Failures.forLog(e));
            }
        }
    }

    private List<T> take() {
        lock.lock();
        try {
            while (queue.isEmpty() && !closed) {
                changed.awaitUninterruptibly();
            }
            List<T> batch = new ArrayList<>();
            long batchBytes = 0;
            while (!queue.isEmpty() && batch.size() < batchLimit.count() && batchBytes < batchLimit.bytes()) {
                T item = queue.remove();
                batch.add(item);
                batchBytes += bytes.applyAsInt(item);
            }
            queuedBytes -= batchBytes;
            if (!queue.isEmpty()) {
                changed.signal();
            }
            return batch;
        } finally {
            lock.unlock();
        }
    }
}
