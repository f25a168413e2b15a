package dev.onceward.schema;

import dev.onceward.schema.json.Fingerprint;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * All that a record is made from.
 *
 * @param request the body as it was sent
 * @param traceparent the W3C trace context that came with it
 */
public record Submission(
        UUID id,
        ScopedKey key,
        Fingerprint fingerprint,
        byte[] request,
        @Nullable String traceparent) {

    public static final int MAX_REQUEST_BYTES = 256 * 1024;

    /** A refused body is read on and dropped, up to here. Closing on a client that is still sending loses it the answer. */
    public static final int MAX_READ_BYTES = 2 * 1024 * 1024;
    /** A request that has been arriving for this long gives way, when there is no room for another. */
    public static final Duration SLOW_ARRIVAL = Duration.ofMillis(500);
}
