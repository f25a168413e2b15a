package dev.onceward.api.http;

/** Shares out the heap, so that overload ends in refusals and not in an out-of-memory error. */
public final class HeapBudget {
    private static final long KIB = 1024;
    private static final long MIB = 1024 * KIB;
    // The framework, the producer's buffer, batches, and room for the collector to work.
    private static final long FIXED_BYTES = 88 * MIB;
    // What Tomcat's buffers take, measured.
    private static final long REQUEST_BYTES = 104 * KIB;
    private static final long CONNECTION_BYTES = 4 * KIB;
    private static final int CONNECTIONS_PER_REQUEST = 2;
    private static final int MIN_OPEN_REQUESTS = 100;
    private static final int MAX_OPEN_REQUESTS = 20_000;

    private HeapBudget() {}

    /** For the bodies of all open requests and answers. */
    public static int bodyBytes() {
        return (int) Math.min(Runtime.getRuntime().maxMemory() / 24, 256 * MIB);
    }

    public static int requests() {
        long free = Runtime.getRuntime().maxMemory() - FIXED_BYTES - bodyBytes();
        long fitting = free / (REQUEST_BYTES + CONNECTIONS_PER_REQUEST * CONNECTION_BYTES);
        return (int) Math.max(Math.min(fitting, MAX_OPEN_REQUESTS), MIN_OPEN_REQUESTS);
    }

    /** More than the requests that we take, so that the next ones can be told so. */
    public static int connections() {
        return CONNECTIONS_PER_REQUEST * requests();
    }
}
