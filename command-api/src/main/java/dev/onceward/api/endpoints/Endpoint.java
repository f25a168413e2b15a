package dev.onceward.api.endpoints;

import dev.onceward.api.caller.Identity;
import dev.onceward.api.http.Answer;
import dev.onceward.api.http.Exchange;
import java.util.concurrent.CompletableFuture;

/** One method at one path. */
@FunctionalInterface
public interface Endpoint {

    /** Is called on one of the container's threads, and must not block it. Refuses by throwing, or by failing. */
    CompletableFuture<Answer> answer(Exchange exchange, Identity identity);
}
