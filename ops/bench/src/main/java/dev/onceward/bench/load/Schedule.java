package dev.onceward.bench.load;

import java.time.Duration;

/**
 * When requests are meant to leave. Times are nanoseconds from the start.
 *
 * @param gap between two requests; zero if each leaves as soon as a client is free
 */
record Schedule(long end, long maxRequests, double gap) {

    static Schedule backToBack(Duration time, long maxRequests) {
        return new Schedule(time.toNanos(), maxRequests, 0);
    }

    static Schedule atRate(Duration time, double perSecond) {
        return new Schedule(time.toNanos(), Long.MAX_VALUE, 1e9 / perSecond);
    }

    boolean isPaced() {
        return gap > 0;
    }

    long dueAt(long number, long now) {
        return isPaced() ? (long) (number * gap) : now;
    }

    boolean includes(long number, long now) {
        return number < maxRequests && dueAt(number, now) < end;
    }
}
