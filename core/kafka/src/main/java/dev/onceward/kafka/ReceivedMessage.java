package dev.onceward.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.onceward.handler.Caller;
import dev.onceward.runtime.json.InvalidBodyException;
import dev.onceward.runtime.json.StrictJson;
import dev.onceward.runtime.tracing.TraceHeaders;
import dev.onceward.schema.CallNotice;
import dev.onceward.schema.CommandMessage;
import dev.onceward.schema.Fingerprint;
import dev.onceward.schema.Ids;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.Submission;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;

/** A message from the topic, which anyone may have written. */
public record ReceivedMessage(ConsumerRecord<byte[], byte[]> record) {
    public Optional<UUID> commandId() {
        return header(CloudEvents.ID).flatMap(Ids::parse);
    }

    public Optional<String> type() {
        return header(CloudEvents.TYPE);
    }

    public boolean hasFailedBefore() {
        return header(CloudEvents.FAILED_ATTEMPTS).isPresent();
    }

    public boolean isCallNotice() {
        return record.headers().lastHeader(CloudEvents.CALL) != null;
    }

    /** Nothing if a part is missing. */
    Optional<CallNotice> asCallNotice() {
        try {
            return Optional.of(new CallNotice(
                    commandId().orElseThrow(),
                    required(CloudEvents.TYPE),
                    Integer.parseInt(required(CloudEvents.CALL)),
                    Instant.parse(required(CloudEvents.TIME))));
        } catch (NoSuchElementException | NumberFormatException | DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** Nothing if a part is missing, or the value is not the request that the fingerprint names. */
    Optional<CommandMessage> asCommand() {
        byte[] request = requireNonNullElse(record.value(), new byte[0]);
        try {
            Fingerprint fingerprint = Fingerprint.of(StrictJson.parse(request));
            var caller = new Caller(required(CloudEvents.TENANT), required(CloudEvents.PRINCIPAL));
            var key = new ScopedKey(caller, required(CloudEvents.TYPE), required(CloudEvents.KEY));
            var submission = new Submission(
                    commandId().orElseThrow(),
                    key,
                    fingerprint,
                    request,
                    TraceHeaders.w3c(name -> header(name).orElse(null)));
            return Optional.of(CommandMessage.first(submission, Instant.parse(required(CloudEvents.TIME))))
                    .filter(whole -> fingerprint.toString().equals(required(CloudEvents.FINGERPRINT)));
        } catch (NoSuchElementException | DateTimeParseException | InvalidBodyException e) {
            return Optional.empty();
        }
    }

    private String required(String name) {
        return header(name).orElseThrow();
    }

    /** Nothing if it is missing, or holds what PostgreSQL could not store. */
    private Optional<String> header(String name) {
        return Optional.ofNullable(record.headers().lastHeader(name))
                .map(Header::value)
                .map(value -> new String(value, UTF_8))
                .filter(StrictJson::isStorable);
    }
}
