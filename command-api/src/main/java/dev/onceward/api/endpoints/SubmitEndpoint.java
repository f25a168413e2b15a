package dev.onceward.api.endpoints;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.onceward.api.caller.Identity;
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
import dev.onceward.api.waiting.Waiters;
import dev.onceward.handler.CommandType;
import dev.onceward.schema.Ids;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.Submission;
import dev.onceward.schema.json.Fingerprint;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The POST of one command type. */
public final class SubmitEndpoint implements Endpoint {
    private static final Pattern TRACEPARENT = Pattern.compile("00-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}");

    private final CommandType<?, ?> type;
    private final Inspector inspector;
    private final Intake intake;
    private final Waiters waiters;
    private final Answers answers;
    private final Counter replays;
    private final Counter inProgress;
    private final Counter mismatches;

    public SubmitEndpoint(
            CommandType<?, ?> type,
            Inspector inspector,
            Intake intake,
            Waiters waiters,
            Answers answers,
            MeterRegistry meters) {
        this.type = type;
        this.inspector = inspector;
        this.intake = intake;
        this.waiters = waiters;
        this.answers = answers;
        replays = meters.counter("idempotency.replay", "endpoint", type.path());
        inProgress = meters.counter("idempotency.in_progress", "endpoint", type.path());
        mismatches = meters.counter("idempotency.hash_mismatch", "endpoint", type.path());
    }

    @Override
    public CompletableFuture<Answer> answer(Exchange exchange, Identity identity) {
        identity.requireScope(type.scope());
        var key = new ScopedKey(identity.caller(), type.name(), IdempotencyKey.of(exchange.request()));
        String traceparent = traceparent(exchange.request());
        return RequestBody.read(exchange).thenCompose(body -> {
            Inspection<?> inspection = inspector.inspect(body, type.payload());
            Fingerprint fingerprint = inspection.fingerprint();
            CompletableFuture<Admission> admitted = inspection.errors().isEmpty()
                    ? intake.admit(new Submission(Ids.next(), key, fingerprint, body, traceparent))
                    : intake.existingOr(key, Refusal.bodyInvalid(inspection.errors()));
            return admitted.thenCompose(admission -> answer(exchange, admission, fingerprint));
        });
    }

    private CompletableFuture<Answer> answer(Exchange exchange, Admission admission, Fingerprint fingerprint) {
        CommandRecord record = admission.record();
        if (!record.fingerprint().equals(fingerprint)) {
            mismatches.increment();
            return completedFuture(
                    Answers.about(record, exchange, Refusal.keyReused().answer()));
        }
        if (!admission.isNew()) {
            (record.state().isFinal() ? replays : inProgress).increment();
        }
        return waiters.await(record, exchange.preferredWait().orElse(Duration.ZERO))
                .thenApply(latest -> answers.toSubmission(latest, admission.isNew(), exchange));
    }

    private static @Nullable String traceparent(HttpServletRequest request) {
        String header = request.getHeader("traceparent");
        return header != null && TRACEPARENT.matcher(header).matches() ? header : null;
    }
}
