package dev.onceward.api.shield;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.onceward.intake.records.Admission;
import dev.onceward.intake.records.RecordSource;
import dev.onceward.runtime.background.PeriodicTask;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.Submission;
import dev.onceward.schema.database.Database;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.connection.ReactiveRedisConnectionFactory;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import reactor.core.publisher.Mono;

/** Keeps a {@link Marker} for each unfinished command that was just asked about. Any trouble means "ask PostgreSQL". */
final class RedisShield implements RecordSource, AutoCloseable {
    // A slower Redis would save nothing over PostgreSQL.
    private static final Duration TIME_LIMIT = Duration.ofMillis(100);
    private static final Duration CHECK_PAUSE = Duration.ofSeconds(1);

    private final ReactiveStringRedisTemplate redis;
    private final RecordSource behind;
    private final Database database;
    private final Counter answered;
    private final Counter failed;
    private final PeriodicTask check;
    private volatile @Nullable String installation;
    // Requests use only a connection that the check has made, since making one blocks.
    private volatile boolean responsive;
    private volatile long trustedFrom = System.nanoTime();

    RedisShield(
            RecordSource behind, ReactiveRedisConnectionFactory connections, Database database, MeterRegistry meters) {
        redis = new ReactiveStringRedisTemplate(connections);
        this.behind = behind;
        this.database = database;
        answered = meters.counter("onceward.redis.answered");
        failed = meters.counter("onceward.redis.failed");
        Gauge.builder("onceward.redis.up", () -> responsive ? 1 : 0).register(meters);
        check = new PeriodicTask("Redis check", CHECK_PAUSE, this::check);
    }

    @Override
    public CompletableFuture<Admission> admit(Submission submission, boolean waits) {
        if (waits || System.nanoTime() - trustedFrom < 0) {
            return admitAndMark(submission, waits);
        }
        return ask(submission.key(), name -> redis.opsForValue().get(name))
                .thenApply(text -> text.flatMap(Marker::parse).flatMap(marker -> marker.recordFor(submission)))
                .thenCompose(known -> {
                    if (known.isEmpty()) {
                        return admitAndMark(submission, waits);
                    }
                    answered.increment();
                    return completedFuture(new Admission(known.get(), false));
                });
    }

    @Override
    public CompletableFuture<CommandRecord> await(CommandRecord record, Duration patience) {
        return behind.await(record, patience).thenCompose(this::unmarkIfFinal);
    }

    @Override
    public CompletableFuture<Optional<CommandRecord>> find(ScopedKey key) {
        return behind.find(key);
    }

    // The marker goes before the client gets the outcome, so that no API reports the command as unfinished afterwards.
    private CompletableFuture<CommandRecord> unmarkIfFinal(CommandRecord record) {
        if (!record.state().isFinal()) {
            return completedFuture(record);
        }
        return ask(record.key(), name -> redis.opsForValue().set(name, Marker.ENDED, Marker.LIFETIME))
                .thenApply(done -> {
                    if (done.isEmpty()) {
                        // Its marker may still be there, until it runs out.
                        trustedFrom = System.nanoTime() + Marker.LIFETIME.toNanos();
                    }
                    return record;
                });
    }

    @Override
    public void close() {
        check.close();
    }

    private CompletableFuture<Admission> admitAndMark(Submission submission, boolean waits) {
        Instant askedAt = Instant.now();
        return behind.admit(submission, waits).thenApply(admission -> {
            CommandRecord record = admission.record();
            if (!record.state().isFinal()) {
                String marker = Marker.of(record, askedAt).text();
                ask(record.key(), name -> redis.opsForValue().setIfAbsent(name, marker, Marker.LIFETIME));
            }
            return admission;
        });
    }

    /** Never fails: it is empty if Redis has no answer, or none in time. */
    private <T> CompletableFuture<Optional<T>> ask(ScopedKey key, Function<String, Mono<T>> command) {
        if (!responsive) {
            return completedFuture(Optional.empty());
        }
        return Mono.defer(() -> command.apply(nameOf(key)))
                .toFuture()
                .orTimeout(TIME_LIMIT.toMillis(), MILLISECONDS)
                .handle((answer, failure) -> {
                    if (failure != null) {
                        responsive = false;
                        failed.increment();
                    }
                    return Optional.ofNullable(answer);
                });
    }

    private String nameOf(ScopedKey key) {
        return "onceward:" + installation + ":" + HexFormat.of().formatHex(key.digest());
    }

    private void check() {
        if (installation == null) {
            // Two installations may share one Redis, and must not answer for each other.
            installation = database.identity();
        }
        boolean answers = false;
        try {
            redis.hasKey("onceward:check").block(TIME_LIMIT);
            answers = true;
        } finally {
            responsive = answers;
        }
    }
}
