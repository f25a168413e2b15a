package dev.onceward.client;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;

/**
 * Submits and follows commands. It retries whatever is safe to retry until its patience is over, and then says what it
 * knows. It is immutable and safe to share. Each call throws, or fails with, a {@link RefusedException} for a request
 * that the API will not take.
 */
public final class OncewardClient {
    private final Transport transport;
    private final Duration patience;

    private OncewardClient(Transport transport, Duration patience) {
        this.transport = transport;
        this.patience = patience;
    }

    /** The supplier is asked for a bearer token at the first request, and again whenever the API answers 401. */
    public static OncewardClient of(URI api, Supplier<String> tokens) {
        return of(
                api,
                tokens,
                HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .connectTimeout(Duration.ofSeconds(5))
                        .build());
    }

    public static OncewardClient of(URI api, Supplier<String> tokens, HttpClient http) {
        return new OncewardClient(new Transport(api, tokens, http), Duration.ofSeconds(30));
    }

    /** A cryptographically random key. Save it before you submit, if the operation must outlast your process. */
    public static String newKey() {
        return UUID.randomUUID().toString();
    }

    /** This client with another time for each call than 30 s. With zero it sends once, and does not wait for the end. */
    public OncewardClient withPatience(Duration patience) {
        return new OncewardClient(transport, patience);
    }

    /** Submits a command under a new key, and waits for its end. */
    public <P, R> Result<R> submit(RemoteType<P, R> type, P payload) {
        return submit(type, newKey(), payload);
    }

    public <P, R> Result<R> submit(RemoteType<P, R> type, String key, P payload) {
        return block(key, submitAsync(type, key, payload));
    }

    public <P, R> CompletableFuture<Result<R>> submitAsync(RemoteType<P, R> type, P payload) {
        return submitAsync(type, newKey(), payload);
    }

    public <P, R> CompletableFuture<Result<R>> submitAsync(RemoteType<P, R> type, String key, P payload) {
        return start(type, Request.submit(type, key, payload));
    }

    /** Waits for the end of a command that has been submitted. */
    public <R> Result<R> await(RemoteType<?, R> type, String key) {
        return block(key, awaitAsync(type, key));
    }

    public <R> CompletableFuture<Result<R>> awaitAsync(RemoteType<?, R> type, String key) {
        return start(type, Request.byKey(type, key, true));
    }

    /** Tells where a command stands, without waiting for its end. */
    public <R> Result<R> lookUp(RemoteType<?, R> type, String key) {
        return block(key, lookUpAsync(type, key));
    }

    public <R> CompletableFuture<Result<R>> lookUpAsync(RemoteType<?, R> type, String key) {
        return start(type, Request.byKey(type, key, false));
    }

    /** Cancels a command. If that comes too late, the result tells where the command stands instead. */
    public <R> Result<R> cancel(RemoteType<?, R> type, String key) {
        return block(key, cancelAsync(type, key));
    }

    public <R> CompletableFuture<Result<R>> cancelAsync(RemoteType<?, R> type, String key) {
        return lookUpAsync(type, key)
                .thenCompose(found -> found instanceof Result.StillUnknown<R> open
                                && open.id().isPresent()
                        ? start(type, Request.cancel(key, open.id().get()))
                                // One that had reserved something ends only once that is released.
                                .thenCompose(told -> told instanceof Result.StillUnknown<R> taken
                                                && taken.id().isPresent()
                                        ? awaitAsync(type, key)
                                        : completedFuture(told))
                                .exceptionallyCompose(failure -> failure instanceof RefusedException refused
                                                && refused.code().equals("too-late")
                                        ? lookUpAsync(type, key)
                                        : failedFuture(failure))
                        : completedFuture(found));
    }

    private <R> CompletableFuture<Result<R>> start(RemoteType<?, R> type, Request request) {
        return new Conversation<>(transport, request, type.result(), patience).start();
    }

    private static <R> Result<R> block(String key, CompletableFuture<Result<R>> result) {
        try {
            return result.get();
        } catch (InterruptedException e) {
            result.cancel(false);
            Thread.currentThread().interrupt();
            return new Result.StillUnknown<>(key, Optional.empty(), "interrupted");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new CompletionException(e.getCause());
        }
    }
}
