package dev.onceward.schema;

import dev.onceward.runtime.tracing.TraceHeaders;
import java.util.UUID;

/**
 * All that a record is made from.
 *
 * @param request the body as it was sent
 * @param trace links its handler to the request that made it
 */
public record Submission(UUID id, ScopedKey key, Fingerprint fingerprint, byte[] request, TraceHeaders trace) {}
