package dev.onceward.client;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends one request, with the current token. */
final class Transport {
    // The API answers within five seconds of the wait that it was asked for.
    private static final Duration ANSWER_TIME = Duration.ofSeconds(6);

    private final String base;
    private final Supplier<String> tokens;
    private final HttpClient http;
    private @Nullable String token;

    Transport(URI api, Supplier<String> tokens, HttpClient http) {
        base = api.toString().replaceFirst("/+$", "");
        this.tokens = tokens;
        this.http = http;
    }

    CompletableFuture<ApiResponse> send(Request request, long waitSeconds) {
        String used = token();
        byte[] body = request.body();
        HttpRequest.Builder message = HttpRequest.newBuilder(URI.create(base + request.path()))
                .header("Authorization", "Bearer " + used)
                .method(
                        request.method(),
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofByteArray(body));
        if (body != null) {
            message.header("Idempotency-Key", Request.quoted(request.key())).header("Content-Type", "application/json");
        }
        if (waitSeconds > 0) {
            message.header("Prefer", "wait=" + waitSeconds);
        }
        var exchange = http.sendAsync(message.build(), HttpResponse.BodyHandlers.ofString());
        // A request's own time limit ends with the headers, and a body can stall too.
        return exchange.thenApply(ApiResponse::new)
                .orTimeout(waitSeconds + ANSWER_TIME.toSeconds(), SECONDS)
                .whenComplete((answer, failure) -> {
                    if (answer == null) {
                        exchange.cancel(true);
                    } else if (answer.status() == 401) {
                        forget(used);
                    }
                });
    }

    private synchronized String token() {
        if (token == null) {
            token = tokens.get().strip();
        }
        return token;
    }

    // Many requests may fail with one token. Only the first of them causes a refresh.
    private synchronized void forget(String refused) {
        if (refused.equals(token)) {
            token = null;
        }
    }
}
