package dev.onceward.handler;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * What the provider said, in its own words. The response is purged with the result, and the rest with the key. A code
 * or a response that is null is stored as empty: a provider's outcome must not be lost for want of either.
 *
 * @param code its status, or its reason for a refusal
 * @param transactionId what it calls this act or refusal, for a dispute
 */
public record Evidence(String code, @Nullable String transactionId, String response) {
    static final Evidence NONE = new Evidence("", null, "");

    public Evidence(@Nullable String code, @Nullable String transactionId, @Nullable String response) {
        this.code = requireNonNullElse(code, "");
        this.transactionId = transactionId;
        this.response = requireNonNullElse(response, "");
    }
}
