package dev.onceward.engine.transaction;

import static java.util.Objects.requireNonNull;

import dev.onceward.handler.Command;
import dev.onceward.schema.Ending;
import dev.onceward.schema.State;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.LongStream;

/** The metrics of one command type. All exist from the start. */
public final class TypeMeters {
    private static final Duration[] LATENCY_BUCKETS = LongStream.of(
                    5, 10, 25, 50, 100, 250, 500, 1_000, 2_500, 10_000, 60_000, 600_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final String type;
    private final Timer latency;
    private final Map<State, Counter> entered = new EnumMap<>(State.class);
    private final Counter failed;
    private final Counter failedBatches;
    private final Counter failedCalls;
    private final Counter failedHooks;
    private final Counter skipped;
    private final Counter contradicted;
    private final DistributionSummary batchSize;

    public TypeMeters(String type, MeterRegistry meters) {
        this.type = type;
        for (State state : State.values()) {
            entered.put(state, state.entries(type, meters));
        }
        latency = Timer.builder("onceward.commands.latency")
                .tag("type", type)
                .serviceLevelObjectives(LATENCY_BUCKETS)
                .register(meters);
        failed = meters.counter("onceward.attempts.failed", "type", type);
        failedBatches = meters.counter("onceward.batches.failed", "type", type);
        failedCalls = meters.counter("onceward.calls.failed", "type", type);
        failedHooks = meters.counter("onceward.hooks.failed", "type", type);
        skipped = meters.counter("onceward.deliveries.skipped", "type", type);
        contradicted = meters.counter("onceward.evidence.contradictions", "type", type);
        batchSize = meters.summary("onceward.batch.size", "type", type);
    }

    public String type() {
        return type;
    }

    public void attempted(int delivered, int claimed) {
        skipped.increment(delivered - claimed);
        if (claimed > 0) {
            batchSize.record(claimed);
        }
    }

    public void entered(State state) {
        requireNonNull(entered.get(state)).increment();
    }

    public void ended(Command<?> command, Ending ending, Instant at) {
        entered(ending.state());
        latency.record(Duration.between(command.acceptedAt(), at));
    }

    public void contradicted() {
        contradicted.increment();
    }

    public void failed() {
        failed.increment();
    }

    public void batchFailed() {
        failedBatches.increment();
    }

    public void callFailed() {
        failedCalls.increment();
    }

    void hookFailed() {
        failedHooks.increment();
    }
}
