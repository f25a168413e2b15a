package dev.onceward.intake;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.onceward.intake.records.BatchLoader;
import dev.onceward.intake.records.RecordLoader;
import dev.onceward.intake.records.RecordSource;
import dev.onceward.intake.records.SlowStatements;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.State;
import dev.onceward.schema.store.InterventionStore;
import dev.onceward.schema.store.InterventionStore.Withdrawal;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Cancels a command for its caller, over HTTP or from code. */
public final class Canceller {
    // A processor must release what a cancelled command had reserved. The caller waits this long for that.
    private static final Duration TIME_TO_SETTLE = Duration.ofSeconds(2);

    /** The record after an attempt to cancel it, and whether it is cancelled or about to be. */
    public record Cancellation(CommandRecord record, boolean isTaken) {}

    private final InterventionStore interventions;
    private final SlowStatements slow;
    private final RecordLoader loader;
    private final RecordSource records;
    private final MeterRegistry meters;

    public Canceller(
            InterventionStore interventions,
            SlowStatements slow,
            RecordLoader loader,
            RecordSource records,
            MeterRegistry meters) {
        this.interventions = interventions;
        this.slow = slow;
        this.loader = loader;
        this.records = records;
        this.meters = meters;
    }

    public CompletableFuture<Cancellation> cancel(CommandRecord record) {
        return slow.run(() -> withdraw(record))
                .thenCompose(taken -> loader.latest(record)
                        .thenCompose(latest -> records.await(latest, taken ? TIME_TO_SETTLE : Duration.ZERO))
                        .thenApply(latest -> new Cancellation(latest, taken || latest.isCancelled())))
                .orTimeout(BatchLoader.TIME_LIMIT.toMillis(), MILLISECONDS);
    }

    private boolean withdraw(CommandRecord record) {
        Withdrawal result = interventions.tryToCancel(record.id());
        if (result == Withdrawal.ENDED) {
            State.REJECTED.entries(record.key().type(), meters).increment();
        }
        return result != Withdrawal.TOO_LATE;
    }
}
