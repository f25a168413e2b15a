package dev.onceward.schema;

import dev.onceward.handler.Caller;
import dev.onceward.schema.json.Fingerprint;
import dev.onceward.schema.json.InvalidBodyException;
import dev.onceward.schema.json.StrictJson;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * A CloudEvent in binary mode that says "look at this record". It carries enough to make the record again after the
 * database has lost it, but a processor reads only its id and hints.
 *
 * @param failedAttempts lets a processor keep a command that has failed before out of the others' batches
 * @param sentAt by the database's clock, like all our times
 */
public record CommandMessage(Submission submission, Instant createdAt, int failedAttempts, Instant sentAt) {
    public static final String ID = "ce_id";
    public static final String TYPE = "ce_type";
    public static final String FAILED_ATTEMPTS = "ce_failedattempts";

    static final String TIME = "ce_time";
    private static final String TENANT = "ce_tenant";
    private static final String PRINCIPAL = "ce_principal";
    private static final String KEY = "ce_idempotencykey";
    private static final String FINGERPRINT = "ce_fingerprint";
    private static final String TRACEPARENT = "traceparent";

    /** A command's first message. */
    public static CommandMessage first(Submission submission, Instant createdAt) {
        return new CommandMessage(submission, createdAt, 0, createdAt);
    }

    public void writeHeaders(BiConsumer<String, String> header) {
        ScopedKey key = submission.key();
        writeEnvelope(submission.id(), key.type(), createdAt, header);
        header.accept("content-type", "application/json");
        header.accept(TENANT, key.caller().tenant());
        header.accept(PRINCIPAL, key.caller().subject());
        header.accept(KEY, key.key());
        header.accept(FINGERPRINT, submission.fingerprint().toString());
        if (failedAttempts > 0) {
            header.accept(FAILED_ATTEMPTS, Integer.toString(failedAttempts));
        }
        if (submission.traceparent() != null) {
            header.accept(TRACEPARENT, submission.traceparent());
        }
    }

    static void writeEnvelope(UUID id, String type, Instant time, BiConsumer<String, String> header) {
        header.accept("ce_specversion", "1.0");
        header.accept("ce_source", "onceward");
        header.accept(ID, id.toString());
        header.accept(TYPE, type);
        header.accept(TIME, time.toString());
    }

    /** The whole message, or nothing if a part is missing or the value is not the request that it names. */
    public static Optional<CommandMessage> read(Function<String, Optional<String>> header, byte[] value) {
        Function<String, String> required = name -> header.apply(name).orElseThrow();
        try {
            Fingerprint fingerprint = Fingerprint.of(StrictJson.parse(value));
            var caller = new Caller(required.apply(TENANT), required.apply(PRINCIPAL));
            var submission = new Submission(
                    Ids.parse(required.apply(ID)).orElseThrow(),
                    new ScopedKey(caller, required.apply(TYPE), required.apply(KEY)),
                    fingerprint,
                    value,
                    header.apply(TRACEPARENT).orElse(null));
            var message = first(submission, Instant.parse(required.apply(TIME)));
            return Optional.of(message).filter(whole -> fingerprint.toString().equals(required.apply(FINGERPRINT)));
        } catch (NoSuchElementException | DateTimeParseException | InvalidBodyException e) {
            return Optional.empty();
        }
    }

    /** For a topic that is too small for the request. The command still runs, from its record. */
    public CommandMessage withoutRequest() {
        var bare = new Submission(
                submission.id(), submission.key(), submission.fingerprint(), new byte[0], submission.traceparent());
        return new CommandMessage(bare, createdAt, failedAttempts, sentAt);
    }
}
