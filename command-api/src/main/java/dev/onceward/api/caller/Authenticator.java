package dev.onceward.api.caller;

import jakarta.servlet.http.HttpServletRequest;
import java.util.concurrent.CompletableFuture;

/** Finds out who sent a request. */
public interface Authenticator extends AutoCloseable {
    /** Is called on the request's own thread. Throws, or fails with, a {@code Refusal}. */
    CompletableFuture<Identity> identify(HttpServletRequest request);

    /** Whether it has what it needs to tell. */
    default boolean isReady() {
        return true;
    }

    @Override
    default void close() {}
}
