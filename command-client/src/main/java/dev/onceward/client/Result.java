package dev.onceward.client;

import java.util.Optional;
import java.util.UUID;

/** What is known of a command when a call returns. */
public sealed interface Result<R> {

    /** The idempotency key, with which to ask again. */
    String key();

    /** It took effect. */
    record Succeeded<R>(String key, UUID id, R result) implements Result<R> {}

    /** It is final and had no effect. A new try needs a new key. */
    record Rejected<R>(String key, UUID id, String code, String detail) implements Result<R> {}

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
