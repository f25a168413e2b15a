package dev.onceward.api.http;

import static java.util.Objects.requireNonNull;

import dev.onceward.handler.RetryLaterException;
import dev.onceward.intake.KeyRules;
import dev.onceward.intake.Unavailability;
import dev.onceward.intake.code.PayloadViolations;
import dev.onceward.intake.records.QuotaExceededException;
import dev.onceward.intake.validation.InvalidPayloadException;
import dev.onceward.runtime.failures.Failures;
import dev.onceward.runtime.failures.OutOfMemoryExit;
import dev.onceward.runtime.http.BodyLimits;
import dev.onceward.runtime.http.Problem;
import dev.onceward.runtime.json.BodyError;
import dev.onceward.runtime.json.InvalidBodyException;
import dev.onceward.schema.State;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;

/** A request that we do not take, and every problem that says why. */
public final class Refusal extends RuntimeException {
    private static final Logger log = LoggerFactory.getLogger(Refusal.class);

    private final transient Problem problem;
    private final transient Map<String, String> headers;

    private Refusal(Problem problem, Map<String, String> headers) {
        super(problem.code(), null, false, false);
        this.problem = problem;
        this.headers = headers;
    }

    private static Refusal of(int status, String code, String detail) {
        return new Refusal(Problem.of(status, code, detail), Map.of());
    }

    public static Refusal keyMissing() {
        return of(400, "key-missing", "Send an Idempotency-Key header, the same one with every retry.");
    }

    public static Refusal bodyInvalid(List<BodyError> errors) {
        BodyError first = errors.get(0);
        String detail = (first.pointer().isEmpty() ? "The body" : first.pointer()) + " " + first.detail();
        return new Refusal(Problem.of(400, "body-invalid", detail).with("errors", errors), Map.of());
    }

    public static Refusal queryInvalid(String detail) {
        return of(400, "query-invalid", detail);
    }

    public static Refusal unauthenticated(String detail) {
        return new Refusal(Problem.of(401, "unauthenticated", detail), Map.of(HttpHeaders.WWW_AUTHENTICATE, "Bearer"));
    }

    public static Refusal forbidden(String detail) {
        return of(403, "forbidden", detail);
    }

    public static Refusal notFound() {
        return of(404, "not-found", "There is nothing at this path.");
    }

    public static Refusal commandNotFound() {
        return of(404, "command-not-found", "You have no such command.");
    }

    public static Refusal methodNotAllowed(String allowed) {
        return new Refusal(
                Problem.of(405, "method-not-allowed", "Use " + allowed + "."), Map.of(HttpHeaders.ALLOW, allowed));
    }

    public static Refusal requestTimeout() {
        return of(408, "request-timeout", "The body did not arrive whole. Retry with the same key.");
    }

    public static Refusal keyReused() {
        return of(409, "key-reused", "This key was used with another body. Send that body again, or use a new key.");
    }

    public static Refusal tooLate() {
        return of(409, "too-late", "The command can no longer be cancelled.");
    }

    public static Refusal resultExpired(State state) {
        String detail = "The command is final and will not run again, but its result is no longer kept.";
        return new Refusal(Problem.of(410, "result-expired", detail).with("state", state.word()), Map.of());
    }

    public static Refusal bodyTooLarge() {
        return of(413, "body-too-large", "The body may hold at most " + BodyLimits.MAX_REQUEST_BYTES + " bytes.");
    }

    public static Refusal mediaTypeUnsupported() {
        return of(415, "media-type-unsupported", "Send Content-Type: application/json, in UTF-8 and uncompressed.");
    }

    public static Refusal unavailable(String why) {
        return of(503, "unavailable", why + " Retry with the same key.");
    }

    public static Refusal busy() {
        return unavailable("The service is at its limit.");
    }

    /** The answer to any failure. It never repeats an exception's text. */
    public static Answer answerTo(Throwable failure) {
        if (failure instanceof CompletionException && failure.getCause() != null) {
            return answerTo(failure.getCause());
        }
        if (failure instanceof RetryLaterException && failure.getCause() != null) {
            return answerTo(failure.getCause());
        }
        if (failure instanceof KeyRules.InvalidKeyException) {
            return of(400, "key-invalid", requireNonNull(failure.getMessage())).answer();
        }
        if (failure instanceof PayloadViolations invalid) {
            return bodyInvalid(invalid.errors()).answer();
        }
        if (failure instanceof Refusal refusal) {
            return refusal.answer();
        }
        if (failure instanceof InvalidBodyException invalid) {
            return bodyInvalid(List.of(invalid.error())).answer();
        }
        if (failure instanceof InvalidPayloadException invalid) {
            return bodyInvalid(invalid.inspection().errors()).answer();
        }
        String why = Unavailability.reasonFor(failure).orElse(null);
        if (why != null) {
            return (failure instanceof QuotaExceededException
                            ? of(429, "backlog-full", why + " Retry with the same key.")
                            : unavailable(why))
                    .answer();
        }
        OutOfMemoryExit.exitIfCauseOf(failure);
        log.error("A request failed", Failures.withoutMessages(failure));
        return of(500, "internal-error", "Something went wrong. Retry with the same key.")
                .answer();
    }

    public Answer answer() {
        Answer answer = Answer.problem(problem);
        headers.forEach(answer::header);
        return answer;
    }
}
