package dev.onceward.console.records;

import dev.onceward.schema.store.LossStore;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How things stand.
 *
 * @param unfinished the number in each state
 * @param stuck the oldest that are parked or await verification
 * @param contradictions the number with contradicting evidence that nobody has acknowledged
 * @param contradicted the latest of those
 * @param losses of commits, which nobody has acknowledged. Only an administrator sees them
 */
public record Overview(
        Rates perMinute,
        Map<String, Long> unfinished,
        @Nullable Summary oldestUnfinished,
        List<Summary> stuck,
        int contradictions,
        List<Summary> contradicted,
        List<LossStore.Loss> losses,
        Instant at) {

    /** The commands that were accepted lately, and those of them that have succeeded or been rejected. */
    public record Rates(double accepted, double succeeded, double rejected) {}
}
