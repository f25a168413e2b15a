package dev.onceward.runtime.http;

import java.time.Duration;

/** What the API and the gateway allow a request's body. */
public final class BodyLimits {
    public static final int MAX_REQUEST_BYTES = 256 * 1024;

    /** A refused body is read on and dropped, up to here. Closing on a client that is still sending loses it the answer. */
    public static final int MAX_READ_BYTES = 2 * 1024 * 1024;

    /** A request that has been arriving for this long gives way, when there is no room for another. */
    public static final Duration SLOW_ARRIVAL = Duration.ofMillis(500);

    private BodyLimits() {}
}
