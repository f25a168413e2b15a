package dev.onceward.console.records;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.onceward.schema.store.SubState;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is stored about one command. Bodies are text, as they were sent, and null once purged.
 *
 * @param outcome the result or the problem that its caller gets
 * @param progress null once it has ended
 * @param contradicted whether evidence contradicts the record, and nobody has acknowledged it
 * @param version changes with each action of an operator, each call and each report, but not with a look-up
 */
public record CommandDetail(
        Summary command,
        @Nullable String traceparent,
        @Nullable String request,
        @Nullable String outcome,
        @Nullable Progress progress,
        boolean contradicted,
        String version,
        List<Evidence> evidence,
        List<Event> history) {

    CommandDetail with(List<Evidence> reports, List<Event> events) {
        return new CommandDetail(
                command, traceparent, request, outcome, progress, contradicted, version, reports, events);
    }

    /** Whether an operator has acted on it since then. */
    public boolean wasActedOnAfter(Instant time) {
        return history.stream()
                .anyMatch(event -> event.operator() != null && event.at().isAfter(time));
    }

    /**
     * Where an unfinished command stands.
     *
     * @param nextRunAt null while it waits for an operator
     * @param leaseEndsAt set while a call's lease runs
     * @param resendPlanned whether the provider is about to be called once more
     * @param subState decides which actions it can take
     * @param decidedBy {@code provider}, {@code operator} or {@code caller}, if a decision waits to be settled
     */
    public record Progress(
            int crashes,
            @Nullable Instant nextRunAt,
            @Nullable Instant leaseEndsAt,
            boolean resendPlanned,
            @JsonIgnore SubState subState,
            @Nullable String decidedBy,
            @Nullable String decidedState,
            @Nullable String decision) {}

    /** An outcome that the provider reported. */
    public record Evidence(
            Instant receivedAt,
            String state,
            String code,
            @Nullable String transactionId,
            @Nullable String response,
            boolean contradicts) {}

    /** One entry of the command's history. The operator and the reason are set only for an intervention. */
    public record Event(
            Instant at,
            String event,
            @Nullable String operator,
            @Nullable String reason) {}
}
