package dev.onceward.api.endpoints;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.onceward.api.caller.Identity;
import dev.onceward.api.caller.TypeScopes;
import dev.onceward.api.http.Answer;
import dev.onceward.api.http.Exchange;
import dev.onceward.api.http.IdempotencyKey;
import dev.onceward.api.http.Refusal;
import dev.onceward.api.http.RequestBody;
import dev.onceward.api.inspection.Inspector;
import dev.onceward.api.inspection.Inspector.Inspection;
import dev.onceward.api.intake.Intake;
import dev.onceward.api.intake.Intake.Admission;
import dev.onceward.api.records.CommandRecord;
import dev.onceward.api.shield.Shield;
import dev.onceward.api.waiting.Waiters;
import dev.onceward.handler.CommandType;
import dev.onceward.schema.Ids;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.State;
import dev.onceward.schema.Submission;
import dev.onceward.schema.json.Fingerprint;
import dev.onceward.schema.observing.Traces;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.tracing.Span;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The POST of one command type. */
public final class SubmitEndpoint implements Endpoint {
    /** What the endpoints of all types share. */
    public record Parts(
            TypeScopes scopes,
            Inspector inspector,
            Shield shield,
            Intake intake,
            Waiters waiters,
            Answers answers,
            Traces traces) {}

    private final CommandType<?, ?> type;
    private final Parts parts;
    private final String spanName;
    private final Counter accepted;
    private final Counter replays;
    private final Counter inProgress;
    private final Counter mismatches;

    public SubmitEndpoint(CommandType<?, ?> type, Parts parts, MeterRegistry meters) {
        this.type = type;
        this.parts = parts;
        spanName = "POST " + type.path();
        accepted = meters.counter("onceward.commands.accepted", "type", type.name());
        State.REJECTED.entries(
                type.name(), meters); // Cancellations count there, and every metric exists from the start.
        replays = meters.counter("idempotency.replay", "endpoint", type.path());
        inProgress = meters.counter("idempotency.in_progress", "endpoint", type.path());
        mismatches = meters.counter("idempotency.hash_mismatch", "endpoint", type.path());
    }

    @Override
    public CompletableFuture<Answer> answer(Exchange exchange, Identity identity) {
        parts.scopes().require(identity, type.name());
        var key = new ScopedKey(identity.caller(), type.name(), IdempotencyKey.of(exchange.request()));
        String received = Traces.valid(exchange.request().getHeader("traceparent"));
        CompletableFuture<byte[]> arriving = RequestBody.read(exchange);
        Span span = parts.traces().serve(spanName, received);
        CompletableFuture<Answer> answer = arriving.thenCompose(body -> submit(exchange, key, body, span, received));
        return span.isNoop()
                ? answer
                : answer.exceptionally(Refusal::answerTo)
                        .whenComplete((sent, never) -> span.tag("http.response.status_code", sent.status())
                                .end());
    }

    private CompletableFuture<Answer> submit(
            Exchange exchange, ScopedKey key, byte[] body, Span span, @Nullable String received) {
        Inspection<?> inspection = parts.inspector().inspect(body, type.payload());
        Fingerprint fingerprint = inspection.fingerprint();
        CompletableFuture<Admission> admitted = inspection.errors().isEmpty()
                ? parts.shield()
                        .admit(
                                new Submission(Ids.next(), key, fingerprint, body, Traces.handOn(span, received)),
                                exchange.patience().isZero(),
                                parts.intake())
                : parts.intake().existingOr(key, Refusal.bodyInvalid(inspection.errors()));
        return admitted.thenCompose(admission -> {
            if (!span.isNoop()) {
                span.tag("onceward.command.id", admission.record().id().toString());
            }
            return answer(exchange, admission, fingerprint);
        });
    }

    private CompletableFuture<Answer> answer(Exchange exchange, Admission admission, Fingerprint fingerprint) {
        CommandRecord record = admission.record();
        if (!record.fingerprint().equals(fingerprint)) {
            mismatches.increment();
            return completedFuture(
                    Answers.about(record, exchange, Refusal.keyReused().answer()));
        }
        (admission.isNew() ? accepted : record.state().isFinal() ? replays : inProgress).increment();
        return parts.waiters()
                .await(record, exchange.patience())
                .thenCompose(parts.shield()::beforeTelling)
                .thenApply(latest -> parts.answers().toSubmission(latest, admission.isNew(), exchange));
    }
}
