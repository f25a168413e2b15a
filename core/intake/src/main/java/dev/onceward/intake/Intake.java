package dev.onceward.intake;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.onceward.handler.CommandType;
import dev.onceward.intake.records.Admission;
import dev.onceward.intake.records.BatchLoader;
import dev.onceward.intake.records.RecordLoader;
import dev.onceward.intake.records.RecordSource;
import dev.onceward.intake.records.Records;
import dev.onceward.intake.validation.InvalidPayloadException;
import dev.onceward.intake.validation.PayloadValidator;
import dev.onceward.intake.validation.PayloadValidator.Inspection;
import dev.onceward.runtime.background.Threads;
import dev.onceward.runtime.tracing.TraceHeaders;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.Fingerprint;
import dev.onceward.schema.Ids;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.State;
import dev.onceward.schema.Submission;
import dev.onceward.schema.store.InterventionStore;
import dev.onceward.schema.store.InterventionStore.Withdrawal;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The one way in for a command, behind our routes, {@code Commands} and the test kit alike. */
public final class Intake implements AutoCloseable {
    // A processor must release what a cancelled command had reserved. The caller waits this long for that.
    private static final Duration TIME_TO_SETTLE = Duration.ofSeconds(2);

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

    /** The record after an attempt to cancel it, and whether it is cancelled or about to be. */
    public record Cancellation(CommandRecord record, boolean isTaken) {}

    private final PayloadValidator validator;
    private final RecordSource records;
    private final RecordLoader loader;
    private final InterventionStore interventions;
    private final MeterRegistry registry;
    private final Map<String, SubmissionMeters> meters = new ConcurrentHashMap<>();
    // Four threads leave most of a default pool of ten connections to the rest.
    private final ExecutorService slowStatements =
            new ThreadPoolExecutor(4, 4, 0, SECONDS, new ArrayBlockingQueue<>(1_000), Threads.named("list and cancel"));

    public Intake(
            PayloadValidator validator,
            RecordSource records,
            RecordLoader loader,
            InterventionStore interventions,
            MeterRegistry registry) {
        this.validator = validator;
        this.records = records;
        this.loader = loader;
        this.interventions = interventions;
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

    /** The same for a record that was read a while ago, whose wake-up may have passed. */
    public CompletableFuture<CommandRecord> awaitSince(CommandRecord record, Duration patience) {
        if (record.state().isFinal() || patience.isZero()) {
            return await(record, Duration.ZERO);
        }
        CompletableFuture<CommandRecord> waiting = await(record, patience);
        records.lookAgain(record.id());
        return waiting;
    }

    public CompletableFuture<Cancellation> cancel(CommandRecord record) {
        return slowly(() -> withdraw(record))
                .thenCompose(taken -> loader.latest(record)
                        .thenCompose(latest -> await(latest, taken ? TIME_TO_SETTLE : Duration.ZERO))
                        .thenApply(latest -> new Cancellation(latest, taken || latest.isCancelled())))
                .orTimeout(BatchLoader.TIME_LIMIT.toMillis(), MILLISECONDS);
    }

    /** For a statement that may scan a backlog or wait for a handler, and so must share no batch. */
    public <T> CompletableFuture<T> slowly(Supplier<T> statement) {
        return CompletableFuture.supplyAsync(statement, slowStatements);
    }

    @Override
    public void close() {
        slowStatements.shutdownNow();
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

    private boolean withdraw(CommandRecord record) {
        Withdrawal result = interventions.tryToCancel(record.id());
        if (result == Withdrawal.ENDED) {
            State.REJECTED.entries(record.key().type(), registry).increment();
        }
        return result != Withdrawal.TOO_LATE;
    }
}
