package dev.onceward.schema;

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
        @Nullable String traceparent) {}
