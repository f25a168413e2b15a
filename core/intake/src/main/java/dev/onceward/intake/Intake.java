package dev.onceward.intake;

import dev.onceward.intake.records.Admission;
import dev.onceward.intake.records.RecordLoader;
import dev.onceward.intake.records.RecordSource;
import dev.onceward.intake.validation.InvalidPayloadException;
import dev.onceward.intake.validation.PayloadValidator;
import dev.onceward.intake.validation.PayloadValidator.Inspection;
import dev.onceward.runtime.tracing.TraceHeaders;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.Fingerprint;
import dev.onceward.schema.Ids;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.Submission;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** The one way in for a command, behind HTTP and the test kit alike. */
public final class Intake {
    /**
     * What a caller has sent.
     *
     * @param trace is stored with it
     * @param waits whether the caller is going to wait for the outcome
     */
    public record Request(ScopedKey key, Class<?> payloadClass, byte[] body, TraceHeaders trace, boolean waits) {}

    /** How a request relates to the record under its key. */
    public enum Match {
        NEW,
        RETRY,
        /** The record is that of another body. */
        KEY_REUSED
    }

    /** The record under a request's key, as it stood then. */
    public record Receipt(CommandRecord record, Match match) {}

    private final PayloadValidator validator;
    private final RecordLoader loader;
    private final RecordSource records;

    public Intake(PayloadValidator validator, RecordLoader loader, RecordSource records) {
        this.validator = validator;
        this.loader = loader;
        this.records = records;
    }

    /**
     * Validates and fingerprints the request, records it unless its key is taken, and dispatches it. The future completes
     * after the record's commit. A retry is answered from its record, even if today's rules would refuse it.
     */
    public CompletableFuture<Receipt> submit(Request request) {
        Inspection<?> inspection = validator.inspect(request.body(), request.payloadClass());
        Fingerprint fingerprint = inspection.fingerprint();
        CompletableFuture<Admission> admitted = inspection.errors().isEmpty()
                ? records.admit(
                        new Submission(Ids.next(), request.key(), fingerprint, request.body(), request.trace()),
                        request.waits())
                : loader.existingOr(request.key(), () -> new InvalidPayloadException(inspection));
        return admitted.thenApply(admission -> new Receipt(admission.record(), match(admission, fingerprint)));
    }

    /** Completes with the final record, or with the latest one when the patience has run out. */
    public CompletableFuture<CommandRecord> await(CommandRecord record, Duration patience) {
        return records.await(record, patience);
    }

    private static Match match(Admission admission, Fingerprint sent) {
        if (admission.isNew()) {
            return Match.NEW;
        }
        return admission.record().fingerprint().equals(sent) ? Match.RETRY : Match.KEY_REUSED;
    }
}
