package dev.onceward.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Reads the command topic from a time up to where it ends now, without moving the processors' offsets. */
public final class TopicReader {
    private final KafkaClients kafka;
    private final Duration patience;

    /** @param patience for each of Kafka's answers */
    public TopicReader(KafkaClients kafka, Duration patience) {
        this.kafka = kafka;
        this.patience = patience;
    }

    /** Returns whether there is such a topic. */
    public boolean read(Instant from, Consumer<List<ConsumerRecord<byte[], byte[]>>> batches) {
        String topic = kafka.settings().topic();
        try (var consumer = kafka.newReader()) {
            Map<TopicPartition, Long> times = consumer.partitionsFor(topic, patience).stream()
                    .collect(Collectors.toMap(
                            partition -> new TopicPartition(topic, partition.partition()),
                            partition -> Math.max(from.toEpochMilli(), 0)));
            if (times.isEmpty()) {
                return false;
            }
            Map<TopicPartition, Long> ends = consumer.endOffsets(times.keySet(), patience);
            Map<TopicPartition, OffsetAndTimestamp> starts = new HashMap<>(consumer.offsetsForTimes(times, patience));
            starts.values().removeIf(Objects::isNull);
            consumer.assign(starts.keySet());
            starts.forEach((partition, start) -> consumer.seek(partition, start.offset()));
            Set<TopicPartition> unread = new HashSet<>(starts.keySet());
            while (!unread.isEmpty()) {
                ConsumerRecords<byte[], byte[]> polled = consumer.poll(patience);
                if (polled.nextOffsets().isEmpty()) {
                    throw new TimeoutException("Kafka stopped answering. It is safe to run this again.");
                }
                List<ConsumerRecord<byte[], byte[]>> batch = new ArrayList<>();
                polled.nextOffsets().forEach((partition, next) -> {
                    long end = requireNonNull(ends.get(partition));
                    polled.records(partition).stream()
                            .filter(message -> message.offset() < end)
                            .forEach(batch::add);
                    if (next.offset() >= end) {
                        unread.remove(partition);
                        consumer.pause(List.of(partition));
                    }
                });
                batches.accept(batch);
            }
            return true;
        }
    }
}
