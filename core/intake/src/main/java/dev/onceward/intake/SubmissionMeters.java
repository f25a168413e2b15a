package dev.onceward.intake;

import static java.util.Objects.requireNonNullElse;

import dev.onceward.handler.CommandType;
import dev.onceward.schema.State;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;

/** Counts what became of one type's requests. */
record SubmissionMeters(Counter accepted, Counter replays, Counter inProgress, Counter mismatches) {
    static SubmissionMeters of(CommandType<?, ?> type, MeterRegistry meters) {
        String endpoint = requireNonNullElse(type.path(), type.name());
        // Cancellations count there, and every metric exists from the start.
        State.REJECTED.entries(type.name(), meters);
        return new SubmissionMeters(
                meters.counter("onceward.commands.accepted", "type", type.name()),
                meters.counter("idempotency.replay", "endpoint", endpoint),
                meters.counter("idempotency.in_progress", "endpoint", endpoint),
                meters.counter("idempotency.hash_mismatch", "endpoint", endpoint));
    }

    void count(Intake.Receipt receipt) {
        Counter counter = switch (receipt.match()) {
            case NEW -> accepted;
            case RETRY -> receipt.record().state().isFinal() ? replays : inProgress;
            case KEY_REUSED -> mismatches;
        };
        counter.increment();
    }
}
