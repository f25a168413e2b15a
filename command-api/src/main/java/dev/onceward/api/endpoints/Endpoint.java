package dev.onceward.api.endpoints;

import dev.onceward.api.caller.Identity;
import dev.onceward.api.http.Answer;
import dev.onceward.api.http.Exchange;
import java.util.concurrent.CompletableFuture;

/** One method at one path. */
@FunctionalInterface
public interface Endpoint {

    /** Is called on one of the container's threads, and must not block it. It may throw only before it reads the body. */
    CompletableFuture<Answer> answer(Exchange exchange, Identity identity);
}
