package dev.onceward.handler;

import org.jspecify.annotations.Nullable;

/**
 * What the provider said, in its own words. The response is purged with the result, and the rest with the key.
 *
 * @param code its status, or its reason for a refusal
 * @param transactionId what it calls this act or refusal, for a dispute
 */
public record Evidence(String code, @Nullable String transactionId, String response) {}
