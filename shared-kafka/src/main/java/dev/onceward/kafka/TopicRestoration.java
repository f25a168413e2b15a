package dev.onceward.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.onceward.schema.CallNotice;
import dev.onceward.schema.CommandMessage;
import dev.onceward.schema.recovery.Restoration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        Map<UUID, List<MessageHeaders>> byCommand = new HashMap<>();
        for (ConsumerRecord<byte[], byte[]> message : messages) {
            var headers = new MessageHeaders(message);
            CallNotice.read(headers::text)
                    .ifPresentOrElse(
                            notices::add,
                            () -> headers.commandId()
                                    .ifPresent(id -> byCommand
                                            .computeIfAbsent(id, first -> new ArrayList<>())
                                            .add(headers)));
        }
        List<CommandMessage> orphans = new ArrayList<>();
        for (UUID id : restoration.withoutRecord(byCommand.keySet())) {
            requireNonNull(byCommand.get(id)).stream()
                    .flatMap(headers -> whole(headers).stream())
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

    private static Optional<CommandMessage> whole(MessageHeaders headers) {
        return CommandMessage.read(
                headers::text, requireNonNullElse(headers.record().value(), new byte[0]));
    }
}
