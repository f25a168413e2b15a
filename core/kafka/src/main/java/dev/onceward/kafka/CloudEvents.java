package dev.onceward.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.onceward.schema.CallNotice;
import dev.onceward.schema.CommandMessage;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.Submission;
import java.time.Instant;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Writes our messages as CloudEvents in binary mode. {@link ReceivedMessage} reads them. */
final class CloudEvents {
    static final String ID = "ce_id";
    static final String TYPE = "ce_type";
    static final String TIME = "ce_time";
    static final String TENANT = "ce_tenant";
    static final String PRINCIPAL = "ce_principal";
    static final String KEY = "ce_idempotencykey";
    static final String FINGERPRINT = "ce_fingerprint";
    static final String FAILED_ATTEMPTS = "ce_failedattempts";
    static final String CALL = "ce_call";

    private final ProducerRecord<byte[], byte[]> record;

    // The timestamp is the database's: a broker refuses one that is far ahead of its own, and a restore seeks by it.
    private CloudEvents(String topic, String key, Instant sentAt, byte[] value) {
        record = new ProducerRecord<>(topic, null, sentAt.toEpochMilli(), key.getBytes(UTF_8), value);
        header("ce_specversion", "1.0").header("ce_source", "onceward");
    }

    static ProducerRecord<byte[], byte[]> of(CommandMessage message, String topic) {
        Submission command = message.submission();
        ScopedKey key = command.key();
        var event = new CloudEvents(topic, key.key(), message.sentAt(), command.request())
                .header(ID, command.id())
                .header(TYPE, key.type())
                .header(TIME, message.createdAt())
                .header("content-type", "application/json")
                .header(TENANT, key.caller().tenant())
                .header(PRINCIPAL, key.caller().subject())
                .header(KEY, key.key())
                .header(FINGERPRINT, command.fingerprint())
                .header(FAILED_ATTEMPTS, message.failedAttempts() > 0 ? message.failedAttempts() : null);
        command.trace().byName().forEach(event::header);
        return event.record;
    }

    /** Its command's key puts it behind that command's own message. */
    static ProducerRecord<byte[], byte[]> of(CallNotice notice, String key, String topic) {
        return new CloudEvents(topic, key, notice.at(), new byte[0])
                .header(ID, notice.commandId())
                .header(TYPE, notice.type())
                .header(TIME, notice.at())
                .header(CALL, notice.number())
                .record;
    }

    private CloudEvents header(String name, @Nullable Object value) {
        if (value != null) {
            record.headers().add(name, value.toString().getBytes(UTF_8));
        }
        return this;
    }
}
