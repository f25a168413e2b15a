package dev.onceward.runtime.background;

import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Things that hold a scarce place while they wait for a client, in the order in which they began to. */
public final class WaitingOrder<T> {
    private final Map<T, Long> since = new LinkedHashMap<>();

    /** Returns how many wait now. */
    public synchronized int add(T waiter) {
        since.put(waiter, System.nanoTime());
        return since.size();
    }

    public synchronized void remove(T waiter) {
        since.remove(waiter);
    }

    /** Takes out the one that has waited longest, if that is at least this long. */
    public synchronized Optional<T> takeLongest(Duration atLeast) {
        Iterator<Map.Entry<T, Long>> all = since.entrySet().iterator();
        Map.Entry<T, Long> first = all.hasNext() ? all.next() : null;
        if (first == null || System.nanoTime() - first.getValue() < atLeast.toNanos()) {
            return Optional.empty();
        }
        T longest = first.getKey();
        all.remove();
        return Optional.of(longest);
    }
}
