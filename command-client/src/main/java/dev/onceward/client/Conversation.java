package dev.onceward.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** All the tries of one call. They follow one another, so its fields need no lock. */
final class Conversation<R> {
    // Below the API's cap, and below the 30 s at which many gateways give up.
    private static final long MAX_WAIT_SECONDS = 20;
    private static final long FIRST_BACKOFF_MILLIS = 50;
    private static final long MAX_BACKOFF_MILLIS = 5_000;

    private final Transport transport;
    private final Request request;
    private final Class<R> resultClass;
    private final Duration patience;
    private final long startedAt = System.nanoTime();
    private final CompletableFuture<Result<R>> result = new CompletableFuture<>();
    private @Nullable Result<R> lastKnown;
    private long backoffMillis = FIRST_BACKOFF_MILLIS;
    private boolean mayHaveArrived;
    private boolean tokenIsFresh;

    Conversation(Transport transport, Request request, Class<R> resultClass, Duration patience) {
        this.transport = transport;
        this.request = request;
        this.resultClass = resultClass;
        this.patience = patience;
    }

    CompletableFuture<Result<R>> start() {
        tryOnce();
        return result;
    }

    private void tryOnce() {
        if (result.isDone()) {
            return; // The caller has cancelled it.
        }
        long waitSeconds = request.waits() ? Math.min(timeLeft().plusMillis(999).toSeconds(), MAX_WAIT_SECONDS) : 0;
        try {
            transport.send(request, waitSeconds).whenComplete((answer, failure) -> {
                if (answer == null) {
                    mayHaveArrived = true;
                    tryLater(String.valueOf(failure), Duration.ZERO);
                } else {
                    read(answer);
                }
            });
        } catch (RuntimeException e) {
            // The supplier gave no token. Once a try may have arrived, an exception would lose the caller its key.
            if (mayHaveArrived) {
                tryLater(e.toString(), Duration.ZERO);
            } else {
                result.completeExceptionally(e);
            }
        }
    }

    private void read(ApiResponse answer) {
        Optional<Result<R>> told;
        try {
            told = answer.result(request, resultClass);
        } catch (RuntimeException e) {
            giveUp("The answer " + answer.status() + " cannot be read: " + e);
            return;
        }
        boolean mayRefresh = !tokenIsFresh;
        tokenIsFresh = answer.status() == 401;
        if (told.isPresent()) {
            learn(told.get(), answer);
        } else if (answer.isWorthRetrying()) {
            mayHaveArrived |= answer.status() != 429;
            tryLater(answer.refusal().getMessage(), answer.retryAfter());
        } else if (answer.status() == 401 && mayRefresh) {
            tryOnce();
        } else {
            refuse(answer.refusal());
        }
    }

    private void learn(Result<R> told, ApiResponse answer) {
        if (request.waits() && (told instanceof Result.StillUnknown || told instanceof Result.AwaitingVerification)) {
            lastKnown = told;
            mayHaveArrived = true;
            backoffMillis = FIRST_BACKOFF_MILLIS;
            tryLater("", answer.retryAfter());
        } else {
            result.complete(told);
        }
    }

    // A refusal that came before the API looked for the record says nothing about an earlier try. Nor does a success
    // that names no command, as from a proxy that drops headers.
    private void refuse(RefusedException refusal) {
        boolean recordWasLookedFor = Set.of("body-invalid", "key-reused", "command-not-found", "too-late")
                .contains(refusal.code());
        if (refusal.status() < 300 || (mayHaveArrived && !recordWasLookedFor)) {
            giveUp(refusal.getMessage());
        } else {
            result.completeExceptionally(refusal);
        }
    }

    private void tryLater(@Nullable String why, Duration retryAfter) {
        long pauseMillis = Math.max(retryAfter.toMillis(), 0)
                + ThreadLocalRandom.current().nextLong(backoffMillis / 2, backoffMillis + 1);
        backoffMillis = Math.min(backoffMillis * 2, MAX_BACKOFF_MILLIS);
        if (Duration.ofMillis(pauseMillis).compareTo(timeLeft()) >= 0) {
            giveUp(why);
        } else {
            CompletableFuture.delayedExecutor(pauseMillis, MILLISECONDS).execute(this::tryOnce);
        }
    }

    private void giveUp(@Nullable String why) {
        result.complete(
                lastKnown != null
                        ? lastKnown
                        : new Result.StillUnknown<>(request.key(), Optional.empty(), String.valueOf(why)));
    }

    private Duration timeLeft() {
        return patience.minusNanos(System.nanoTime() - startedAt);
    }
}
