package dev.onceward.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.onceward.schema.CommandMessage;
import dev.onceward.schema.Ids;
import dev.onceward.schema.json.StrictJson;
import java.util.Optional;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;

/** Reads the headers of a message that anyone may have written. */
public record MessageHeaders(ConsumerRecord<byte[], byte[]> record) {

    /** Nothing if the header is missing, or holds what PostgreSQL could not store. */
    public Optional<String> text(String name) {
        return Optional.ofNullable(record.headers().lastHeader(name))
                .map(Header::value)
                .map(value -> new String(value, UTF_8))
                .filter(StrictJson::isStorable);
    }

    public Optional<UUID> commandId() {
        return text(CommandMessage.ID).flatMap(Ids::parse);
    }
}
