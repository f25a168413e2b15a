package dev.onceward.intake;

import dev.onceward.handler.CommandType;
import dev.onceward.intake.records.Admission;
import dev.onceward.intake.records.RecordSource;
import dev.onceward.intake.records.Records;
import dev.onceward.intake.validation.InvalidPayloadException;
import dev.onceward.intake.validation.PayloadValidator;
import dev.onceward.intake.validation.PayloadValidator.Inspection;
import dev.onceward.runtime.tracing.TraceHeaders;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.Fingerprint;
import dev.onceward.schema.Ids;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.Submission;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** The one way in for a command, behind our routes, {@code Commands} and the test kit alike. */
public final class Intake {

    /**
     * What a caller has sent.
     *
     * @param trace is stored with it
     * @param waits whether the caller is going to wait for the outcome
     */
    public record Request(CommandType<?, ?> type, ScopedKey key, byte[] body, TraceHeaders trace, boolean waits) {}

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
    private final RecordSource records;

    private final MeterRegistry registry;
    private final Map<String, SubmissionMeters> meters = new ConcurrentHashMap<>();

    public Intake(PayloadValidator validator, RecordSource records, MeterRegistry registry) {
        this.validator = validator;
        this.records = records;

        this.registry = registry;
    }

    /** Makes the type's metrics exist before its first request. */
    public void expect(CommandType<?, ?> type) {
        metersOf(type);
    }

    /**
     * Validates and fingerprints the request, records it unless its key is taken, and dispatches it. The future completes
     * after the record's commit. A retry is answered from its record, even if today's rules would refuse it.
     */
    public CompletableFuture<Receipt> submit(Request request) {
        return admit(request, records).thenApply(receipt -> count(request, receipt));
    }

    /**
     * The same on the caller's thread, in a transaction if the records are those of one.
     *
     * @param isSamePayload decides whether a record with another fingerprint is a retry all the same
     */
    public Receipt submit(Request request, Records where, Predicate<CommandRecord> isSamePayload) {
        Receipt receipt = admit(request, where).join();
        boolean isRetry = receipt.match() == Match.KEY_REUSED && isSamePayload.test(receipt.record());
        return count(request, isRetry ? new Receipt(receipt.record(), Match.RETRY) : receipt);
    }

    /** The records outside any transaction. */
    public RecordSource records() {
        return records;
    }

    /** Completes with the final record, or with the latest one when the patience has run out. */
    public CompletableFuture<CommandRecord> await(CommandRecord record, Duration patience) {
        return records.await(record, patience);
    }

    private CompletableFuture<Receipt> admit(Request request, Records where) {
        Inspection<?> inspection =
                validator.inspect(request.body(), request.type().payload());
        Fingerprint fingerprint = inspection.fingerprint();
        CompletableFuture<Admission> admitted = inspection.errors().isEmpty()
                ? where.admit(
                        new Submission(Ids.next(), request.key(), fingerprint, request.body(), request.trace()),
                        request.waits())
                : where.existingOr(request.key(), () -> new InvalidPayloadException(inspection));
        return admitted.thenApply(admission -> new Receipt(admission.record(), match(admission, fingerprint)));
    }

    private static Match match(Admission admission, Fingerprint sent) {
        if (admission.isNew()) {
            return Match.NEW;
        }
        return admission.record().fingerprint().equals(sent) ? Match.RETRY : Match.KEY_REUSED;
    }

    private Receipt count(Request request, Receipt receipt) {
        metersOf(request.type()).count(receipt);
        return receipt;
    }

    private SubmissionMeters metersOf(CommandType<?, ?> type) {
        return meters.computeIfAbsent(type.name(), name -> SubmissionMeters.of(type, registry));
    }
}
