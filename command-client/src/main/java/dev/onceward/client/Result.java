package dev.onceward.client;

import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What is known of a command when a call returns. */
public sealed interface Result<R> {

    /** The idempotency key, with which to ask again. */
    String key();

    /** It took effect. The result is null if a controller answered with no body. */
    record Succeeded<R>(String key, UUID id, R result) implements Result<R> {}

    /**
     * It is final and had no effect. A new try needs a new key.
     *
     * @param status 402, 404, 409 or 422, as the handler chose
     * @param members those that the handler added to its problem, as JSON's numbers, strings, lists and maps
     */
    record Rejected<R>(
            String key, UUID id, String code, String detail, int status, Map<String, @Nullable Object> members)
            implements Result<R> {
        public Rejected(String key, UUID id, String code, String detail) {
            this(key, id, code, detail, 422, Map.of());
        }
    }

    /** An external service may or may not have acted. Wait for it under this key, and never send it under another. */
    record AwaitingVerification<R>(String key, UUID id) implements Result<R> {}

    /** It ended so long ago that its result is no longer kept. It will not run again. */
    record Expired<R>(String key, UUID id, boolean succeeded) implements Result<R> {}

    /**
     * No final answer came in time, so it may yet take effect. Submit it again later with this key and the same payload.
     *
     * @param id present if it is known to be recorded
     * @param lastSeen its state, or what went wrong last
     */
    record StillUnknown<R>(String key, Optional<UUID> id, String lastSeen) implements Result<R> {}
}
