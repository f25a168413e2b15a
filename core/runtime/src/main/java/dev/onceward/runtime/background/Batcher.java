package dev.onceward.runtime.background;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.onceward.runtime.failures.Failures;
import dev.onceward.runtime.failures.OutOfMemoryExit;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A bounded queue whose workers take all that has gathered while they were busy. One item alone is handled at once,
 * and batches grow with the load.
 */
public final class Batcher<T> implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Batcher.class);
    // As long as one of our statements may take.
    private static final Duration DRAIN_TIME = Duration.ofSeconds(3);

    // Two workers at once make batches half as large, so a second one leaves a part batch to the first for this long.
    private static final long HELP_AFTER_NANOS = MILLISECONDS.toNanos(8);

    // Requests come in bursts, and each batch costs as much as some twenty of its items.
    private static final long BURST_GAP_NANOS = MICROSECONDS.toNanos(50);
    private static final long MAX_BURST_NANOS = MILLISECONDS.toNanos(3);
    // Larger ones save little more, and leave the later stages idle.
    private static final int FULL_BURST = 72;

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
    private int busy;
    private long lastTake;
    private boolean closed;
    private volatile boolean awaitsBursts;
    private boolean trickles;
    private int lastSize;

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

    /** One worker which, while items keep coming, lets them gather for a moment before it takes them. */
    public static <T> Batcher<T> forBursts(
            String name, Limit batchLimit, Limit queueLimit, ToIntFunction<T> bytes, Consumer<List<T>> work) {
        var batcher = new Batcher<>(name, 1, batchLimit, queueLimit, bytes, work);
        batcher.awaitsBursts = true;
        return batcher;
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
            trickles = items.size() == 1; // What comes as a list has been gathered already.
            changed.signal();
            return true;
        } finally {
            lock.unlock();
        }
    }

    public int size() {
        lock.lock();
        try {
            return queue.size();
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
        try {
            for (List<T> batch = take(false); !batch.isEmpty(); batch = take(true)) {
                workOn(batch);
            }
        } catch (InterruptedException expected) {
            // The time to drain is up.
        }
    }

    private void workOn(List<T> batch) {
        try {
            work.accept(batch);
        } catch (RuntimeException | Error e) {
            OutOfMemoryExit.exitIfCauseOf(e);
            log.error("A batch of {} was dropped", batch.size(), Failures.withoutMessages(e));
        }
    }

    private void awaitTurn() throws InterruptedException {
        while (!closed) {
            long untilHelp = lastTake + HELP_AFTER_NANOS - System.nanoTime();
            if (queue.isEmpty()) {
                changed.await();
            } else if (busy > 0 && queue.size() < batchLimit.count() && untilHelp > 0) {
                changed.awaitNanos(untilHelp);
            } else {
                return;
            }
        }
    }

    // It parks instead of waiting on the condition, as each arrival would signal that and wake it.
    private void awaitEndOfBurst() {
        long end = System.nanoTime() + MAX_BURST_NANOS;
        int seen = 0;
        while (queue.size() > seen
                && queue.size() < FULL_BURST
                && queuedBytes < batchLimit.bytes()
                && System.nanoTime() - end < 0) {
            seen = queue.size();
            lock.unlock();
            LockSupport.parkNanos(BURST_GAP_NANOS);
            lock.lock();
        }
    }

    private List<T> take(boolean wasBusy) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            busy -= wasBusy ? 1 : 0;
            awaitTurn();
            if (awaitsBursts && trickles && Math.max(lastSize, queue.size()) > 1) {
                awaitEndOfBurst();
            }
            busy++;
            lastTake = System.nanoTime();
            List<T> batch = new ArrayList<>();
            long batchBytes = 0;
            while (!queue.isEmpty() && batch.size() < batchLimit.count() && batchBytes < batchLimit.bytes()) {
                T item = queue.remove();
                batch.add(item);
                batchBytes += bytes.applyAsInt(item);
            }
            queuedBytes -= batchBytes;
            lastSize = batch.size();
            if (!queue.isEmpty()) {
                changed.signal();
            }
            return batch;
        } finally {
            lock.unlock();
        }
    }
}
