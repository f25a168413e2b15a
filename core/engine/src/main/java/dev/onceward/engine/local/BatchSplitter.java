package dev.onceward.engine.local;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Runs items in batches, and finds the bad ones in a batch that fails with few further runs. */
final class BatchSplitter<T> {
    // Larger batches save nothing more, and lose more work when one fails.
    static final int LARGEST_PART = 1_000;
    // Below this, a batch saves too little over its commit.
    private static final int SMALLEST_PART = 32;

    /** What came of running some items together. */
    enum Run {
        COMMITTED,
        /** They have been dealt with in another way. A single item that fails must be. */
        SET_ASIDE,
        FAILED_TOGETHER
    }

    private final Function<List<T>, Run> runner;
    private final AtomicInteger partSize = new AtomicInteger(LARGEST_PART);

    BatchSplitter(Function<List<T>, Run> runner) {
        this.runner = runner;
    }

    // While batches keep failing they are kept small, since each failure throws away the work on all of its batch.
    void runInParts(List<T> items) {
        for (int from = 0; from < items.size(); ) {
            int size = partSize.get();
            List<T> part = items.subList(from, Math.min(from + size, items.size()));
            from += part.size();
            if (runOrDivide(part)) {
                partSize.set(Math.min(size + size / 8, LARGEST_PART));
            } else if (part.size() > 1) {
                partSize.set(Math.max(part.size() / 2, SMALLEST_PART));
            }
        }
    }

    /** Returns whether they committed together. */
    private boolean runOrDivide(List<T> items) {
        Run run = run(items);
        if (run == Run.FAILED_TOGETHER) {
            List<T> untried = isolateOne(items);
            // Usually there was one bad item. If not, halving keeps the search for many from being quadratic.
            if (run(untried) == Run.FAILED_TOGETHER) {
                runOrDivide(untried.subList(0, untried.size() / 2));
                runOrDivide(untried.subList(untried.size() / 2, untried.size()));
            }
        }
        return run == Run.COMMITTED;
    }

    /** Halves items that have failed together until a bad one is alone. Returns those that it had no need to run. */
    private List<T> isolateOne(List<T> items) {
        List<T> untried = new ArrayList<>();
        List<T> failing = items;
        while (failing.size() > 1) {
            List<T> first = failing.subList(0, failing.size() / 2);
            List<T> second = failing.subList(failing.size() / 2, failing.size());
            Run run = run(first);
            if (run == Run.COMMITTED) {
                failing = second;
            } else {
                untried.addAll(second);
                failing = run == Run.FAILED_TOGETHER ? first : List.of();
            }
        }
        run(failing);
        return untried;
    }

    private Run run(List<T> items) {
        return items.isEmpty() ? Run.COMMITTED : runner.apply(items);
    }
}
