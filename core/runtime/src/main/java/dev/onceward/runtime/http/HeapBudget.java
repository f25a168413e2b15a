package dev.onceward.runtime.http;

/** Shares out the heap, so that overload ends in refusals and not in an out-of-memory error. */
public final class HeapBudget {
    private static final long KIB = 1024;
    private static final long MIB = 1024 * KIB;
    // The framework, the producer's buffer, batches, and room for the collector to work.
    private static final long FIXED_BYTES = 88 * MIB;
    // What Tomcat's buffers take, measured. A connection takes them with a request's first byte, long before we see it.
    private static final long CONNECTION_BYTES = 108 * KIB;
    // A very small heap still serves some, and a large one stays within common limits on open files.
    private static final int MIN_CONNECTIONS = 120;
    private static final int MAX_CONNECTIONS = 22_000;

    private HeapBudget() {}

    /** For the bodies of all open requests and answers. Parsing and publishing copy each several times. */
    public static int bodyBytes() {
        return (int) Math.min(Runtime.getRuntime().maxMemory() / 24, 256 * MIB);
    }

    public static int connections() {
        long free = Runtime.getRuntime().maxMemory() - FIXED_BYTES - bodyBytes();
        return (int) Math.max(Math.min(free / CONNECTION_BYTES, MAX_CONNECTIONS), MIN_CONNECTIONS);
    }

    /** Fewer than the connections, so that the next ones can be told that we are full. */
    public static int requests() {
        return connections() - connections() / 10;
    }
}
