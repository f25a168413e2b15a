package dev.onceward.runtime.tokens;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import dev.onceward.runtime.background.PeriodicTask;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The issuer's keys. They outlast an outage of their source, and no thread waits for it. Nimbus's own cache makes the
 * calling thread wait, so tokens with made-up key ids could hold all of the API's threads.
 */
final class SigningKeys implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(SigningKeys.class);
    // A withdrawn key stops working after this.
    private static final Duration REFRESH_AGE = Duration.ofMinutes(5);
    // How long the keys outlast an outage of their source.
    private static final Duration MAX_AGE = Duration.ofHours(1);
    // Tokens with made-up key ids must not turn into a flood at the source.
    private static final Duration FETCH_SPACING = Duration.ofSeconds(1);

    // Anyone can send such tokens, so only a few may wait for a fetch and hold a place in the API.
    private static final int MAX_WAITING = 8;

    private record Fetched(List<JWK> keys, long at) {
        boolean isYoungerThan(Duration age) {
            return System.nanoTime() - at < age.toNanos();
        }

        // A key without an id, as from a PEM file, may be the one for any token.
        List<JWK> matching(@Nullable String keyId) {
            return keys.stream()
                    .filter(key -> keyId == null || key.getKeyID() == null || keyId.equals(key.getKeyID()))
                    .toList();
        }
    }

    private final KeySource source;
    private final PeriodicTask refresher;
    private final Semaphore waiting = new Semaphore(MAX_WAITING);
    private volatile @Nullable Fetched fetched;
    private @Nullable CompletableFuture<Fetched> fetching;
    private long nextFetch = System.nanoTime();
    private volatile boolean failing;

    SigningKeys(IssuerSettings issuer) {
        source = new KeySource(issuer);
        refresher = new PeriodicTask("key refresh", FETCH_SPACING.multipliedBy(2), () -> {
            if (youngerThan(REFRESH_AGE).isEmpty()) {
                fetch();
            }
        });
    }

    boolean areAvailable() {
        return youngerThan(MAX_AGE).isPresent();
    }

    /** The keys that may have signed a token. If the source could not be asked, it says so: the token may be good. */
    CompletableFuture<List<JWK>> forKeyId(@Nullable String keyId) {
        List<JWK> known = youngerThan(MAX_AGE).map(keys -> keys.matching(keyId)).orElse(List.of());
        if (!known.isEmpty()) {
            return completedFuture(known);
        }
        if (!waiting.tryAcquire()) {
            return failedFuture(new KeysUnavailableException("The token's signing key is being fetched."));
        }
        return fetch().whenComplete((keys, failure) -> waiting.release()).thenApply(keys -> keys.matching(keyId));
    }

    @Override
    public void close() {
        refresher.close();
    }

    private Optional<Fetched> youngerThan(Duration age) {
        return Optional.ofNullable(fetched).filter(keys -> keys.isYoungerThan(age));
    }

    private synchronized CompletableFuture<Fetched> fetch() {
        if (fetching == null || fetching.isDone()) {
            long delay = Math.max(nextFetch - System.nanoTime(), 0);
            nextFetch = System.nanoTime() + delay + FETCH_SPACING.toNanos();
            fetching = CompletableFuture.supplyAsync(
                            source::fetch, CompletableFuture.delayedExecutor(delay, NANOSECONDS))
                    .thenCompose(Function.identity())
                    .handle(this::remember);
        }
        return fetching;
    }

    private Fetched remember(@Nullable JWKSet keys, @Nullable Throwable failure) {
        boolean failedBefore = failing;
        failing = keys == null;
        if (keys == null) {
            if (!failedBefore) {
                log.warn("The issuer's keys cannot be fetched: {}", String.valueOf(failure));
            }
            throw new KeysUnavailableException("The token's signing key cannot be fetched.");
        }
        var fresh = new Fetched(keys.getKeys(), System.nanoTime());
        fetched = fresh;
        return fresh;
    }
}
