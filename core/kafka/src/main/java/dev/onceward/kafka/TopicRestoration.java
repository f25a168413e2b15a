package dev.onceward.kafka;

import static java.util.Objects.requireNonNull;

import dev.onceward.schema.CallNotice;
import dev.onceward.schema.CommandMessage;
import dev.onceward.schema.store.Restoration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Hands a {@link Restoration} what the topic's messages hold. */
public final class TopicRestoration {
    private final Restoration restoration;
    private long incomplete;

    public TopicRestoration(Restoration restoration) {
        this.restoration = restoration;
    }

    /** A command's notices follow its first message on one partition, so its record is there before they are read. */
    public void restoreFrom(List<ConsumerRecord<byte[], byte[]>> messages) {
        List<CallNotice> notices = new ArrayList<>();
        Map<UUID, List<ReceivedMessage>> byCommand = new HashMap<>();
        for (ConsumerRecord<byte[], byte[]> record : messages) {
            var message = new ReceivedMessage(record);
            if (message.isCallNotice()) {
                message.asCallNotice().ifPresent(notices::add);
            } else {
                message.commandId()
                        .ifPresent(id -> byCommand
                                .computeIfAbsent(id, first -> new ArrayList<>())
                                .add(message));
            }
        }
        List<CommandMessage> orphans = new ArrayList<>();
        for (UUID id : restoration.withoutRecord(byCommand.keySet())) {
            requireNonNull(byCommand.get(id)).stream()
                    .flatMap(message -> message.asCommand().stream())
                    .findFirst()
                    .ifPresentOrElse(orphans::add, () -> incomplete++);
        }
        restoration.restore(orphans);
        restoration.restoreCalls(notices);
    }

    /** How many commands had no record, and no message that holds enough to make one. */
    public long incomplete() {
        return incomplete;
    }
}
