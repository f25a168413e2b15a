package dev.onceward.cli.operating;

import static java.util.Objects.requireNonNull;

import dev.onceward.kafka.KafkaClients;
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
import org.springframework.util.Assert;

/** Reads the command topic from a time up to where it ends now. */
final class TopicReader {
    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final int PROGRESS_STEP = 250_000;

    private TopicReader() {}

    static void read(KafkaClients kafka, Instant from, Consumer<List<ConsumerRecord<byte[], byte[]>>> batches) {
        String topic = kafka.settings().topic();
        try (var consumer = kafka.newConsumer()) {
            Map<TopicPartition, Long> times = consumer.partitionsFor(topic, PATIENCE).stream()
                    .collect(Collectors.toMap(
                            partition -> new TopicPartition(topic, partition.partition()),
                            partition -> Math.max(from.toEpochMilli(), 0)));
            Assert.state(!times.isEmpty(), "There is no topic " + topic + ".");
            Map<TopicPartition, Long> ends = consumer.endOffsets(times.keySet(), PATIENCE);
            Map<TopicPartition, OffsetAndTimestamp> starts = new HashMap<>(consumer.offsetsForTimes(times, PATIENCE));
            starts.values().removeIf(Objects::isNull);
            consumer.assign(starts.keySet());
            starts.forEach((partition, start) -> consumer.seek(partition, start.offset()));

            Set<TopicPartition> unread = new HashSet<>(starts.keySet());
            long count = 0;
            while (!unread.isEmpty()) {
                ConsumerRecords<byte[], byte[]> polled = consumer.poll(PATIENCE);
                Assert.state(!polled.nextOffsets().isEmpty(), "Kafka stopped answering. It is safe to run this again.");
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
                if ((count + batch.size()) / PROGRESS_STEP > count / PROGRESS_STEP) {
                    System.err.println((count + batch.size()) + " messages so far");
                }
                count += batch.size();
            }
        }
    }
}
