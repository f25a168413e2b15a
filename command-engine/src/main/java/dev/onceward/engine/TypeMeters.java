package dev.onceward.engine;

import static java.util.Objects.requireNonNull;

import dev.onceward.schema.Ending;
import dev.onceward.schema.State;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;

/** The metrics of one command type. All exist from the start. */
final class TypeMeters {
    private final Map<State, Counter> entered = new EnumMap<>(State.class);
    private final Counter failed;
    private final Counter skipped;
    private final Counter contradicted;
    private final DistributionSummary batchSize;

    TypeMeters(String type, MeterRegistry meters) {
        for (State state : EnumSet.complementOf(EnumSet.of(State.PENDING))) {
            entered.put(state, meters.counter("onceward.commands.entered", "type", type, "state", state.word()));
        }
        failed = meters.counter("onceward.attempts.failed", "type", type);
        skipped = meters.counter("onceward.deliveries.skipped", "type", type);
        contradicted = meters.counter("onceward.evidence.contradictions", "type", type);
        batchSize = meters.summary("onceward.batch.size", "type", type);
    }

    void attempted(int delivered, int claimed) {
        skipped.increment(delivered - claimed);
        if (claimed > 0) {
            batchSize.record(claimed);
        }
    }

    void entered(State state) {
        requireNonNull(entered.get(state)).increment();
    }

    void ended(Ending ending) {
        entered(ending.state());
    }

    void contradicted() {
        contradicted.increment();
    }

    void failed() {
        failed.increment();
    }
}
