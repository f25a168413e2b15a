package dev.onceward.cli;

import dev.onceward.kafka.ReceivedMessage;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.OutboxStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Counts messages by the state of their command's record, and makes the unfinished commands due. */
final class Replay {

    private static final int PROGRESS_STEP = 250_000;

    private final OutboxStore outbox;
    private long finished;
    private long unfinished;
    private long withoutRecord;
    private long unreadable;

    Replay(Database database) {
        outbox = new OutboxStore(database);
    }

    void lookAt(List<ConsumerRecord<byte[], byte[]>> messages) {
        long before = count();
        List<Optional<UUID>> named = messages.stream()
                .map(ReceivedMessage::new)
                .filter(message -> !message.isCallNotice())
                .map(ReceivedMessage::commandId)
                .toList();
        UUID[] ids = named.stream().flatMap(Optional::stream).toArray(UUID[]::new);
        Map<UUID, Boolean> isFinal = outbox.makeDue(ids);

        for (Optional<UUID> id : named) {
            Optional<Boolean> record = id.map(isFinal::get);
            if (id.isEmpty()) {
                unreadable++;
            } else if (record.isEmpty()) {
                withoutRecord++;

            } else if (record.get()) {
                finished++;
            } else {
                unfinished++;
            }
        }
        if (count() / PROGRESS_STEP > before / PROGRESS_STEP) {
            System.err.println(count() + " messages so far");
        }
    }

    private long count() {
        return finished + unfinished + withoutRecord + unreadable;
    }

    void report() {
        System.out.println("Read " + count() + " messages.");
        System.out.println("  final: " + finished);
        System.out.println("  unfinished: " + unfinished);
        System.out.println("  no record: " + withoutRecord);
        System.out.println("  unreadable: " + unreadable);
    }
}
