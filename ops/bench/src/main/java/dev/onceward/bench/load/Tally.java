package dev.onceward.bench.load;

import java.util.Map;

/**
 * What the clients were told.
 *
 * @param done how many requests got the answer that they were after
 * @param polls how many status requests that took
 * @param orders how many orders the answers promise
 * @param items how many items those hold
 * @param unexpected the count of each status that should not have come
 * @param latencies in nanoseconds, sorted
 */
public record Tally(
        long done,
        long polls,
        long orders,
        long items,
        Map<Integer, Long> unexpected,
        double seconds,
        long[] latencies) {

    /** Of work that no client waited for. */
    public static Tally unanswered(long done, double seconds) {
        return new Tally(done, 0, 0, 0, Map.of(), seconds, new long[0]);
    }

    /** NaN if nothing was answered. */
    public double millisAt(double quantile) {
        return latencies.length == 0 ? Double.NaN : latencies[(int) (quantile * (latencies.length - 1))] / 1e6;
    }
}
