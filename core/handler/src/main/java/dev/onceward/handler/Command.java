package dev.onceward.handler;

import java.time.Instant;
import java.util.UUID;

/**
 * One accepted request, as a handler sees it.
 *
 * @param id the same on every attempt
 * @param caller who sent it
 * @param key the caller's idempotency key
 * @param acceptedAt when it was recorded, by the database's clock
 * @param attempt 1, plus the earlier attempts that failed
 * @param payload the request, validated when it was accepted
 */
public record Command<P>(UUID id, Caller caller, String key, Instant acceptedAt, int attempt, P payload) {}
