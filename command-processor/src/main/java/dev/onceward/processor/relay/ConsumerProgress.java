package dev.onceward.processor.relay;

import static java.util.Objects.requireNonNull;

import dev.onceward.kafka.KafkaClients;
import dev.onceward.runtime.background.Threads;
import dev.onceward.schema.database.Database;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * Knows a time before which every published message has been consumed. A command that was published before it and is
 * still in flight has lost its message; one that merely waits in a backlog has not.
 *
 * <p>It notes the time and the partitions' ends, and waits until the group's offsets have passed those ends.
 */
public final class ConsumerProgress {

    // A new topic takes a moment to reach the brokers' metadata.
    private static final Duration TIME_TO_APPEAR = Duration.ofMillis(500);

    private record Mark(Instant time, Map<TopicPartition, Long> ends) {}

    private final KafkaClients kafka;
    private final Database database;
    private final AtomicLong topicGeneration = new AtomicLong();
    private @Nullable Uuid topicId;
    private @Nullable Mark mark;
    private volatile Instant consumedThrough = Instant.EPOCH;

    private volatile double lag = Double.NaN;

    public ConsumerProgress(KafkaClients kafka, Database database, MeterRegistry meters) {
        Gauge.builder("onceward.consumer.lag", () -> lag).register(meters);
        this.kafka = kafka;
        this.database = database;
    }

    /** By the database's clock. */
    Instant consumedThrough() {
        return consumedThrough;
    }

    /** Goes up each time that the topic is found to have been made anew. */
    public long topicGeneration() {
        return topicGeneration.get();
    }

    public void check() throws ExecutionException, InterruptedException {
        double found = Double.NaN;
        try {
            found = (double) moveMark();
        } finally {
            lag = found;
        }
    }

    /** Returns how many messages the group has yet to commit. */
    private long moveMark() throws ExecutionException, InterruptedException {
        List<TopicPartition> partitions = partitions();
        Instant now = database.now();
        Map<TopicPartition, Long> ends = offsets(partitions, OffsetSpec.latest());
        Map<TopicPartition, Long> reached = reached(partitions);
        Mark earlier = mark;
        if (earlier == null) {
            mark = new Mark(now, ends);
        } else if (isPassed(earlier, ends, reached)) {
            consumedThrough = earlier.time();
            mark = new Mark(now, ends);
        }
        return ends.entrySet().stream()
                .mapToLong(end -> Math.max(end.getValue() - reached.getOrDefault(end.getKey(), 0L), 0))
                .sum();
    }

    // A broker may have lost messages at the end.
    private static boolean isPassed(Mark earlier, Map<TopicPartition, Long> ends, Map<TopicPartition, Long> reached) {
        return earlier.ends().entrySet().stream()
                .allMatch(marked -> reached.getOrDefault(marked.getKey(), 0L)
                        >= Math.min(marked.getValue(), ends.getOrDefault(marked.getKey(), 0L)));
    }

    // The topic's retention may have dropped messages that the group has not come to.
    private Map<TopicPartition, Long> reached(List<TopicPartition> partitions)
            throws ExecutionException, InterruptedException {
        Map<TopicPartition, Long> reached = offsets(partitions, OffsetSpec.earliest());
        Map<TopicPartition, OffsetAndMetadata> committed = kafka.admin()
                .listConsumerGroupOffsets(kafka.settings().group())
                .partitionsToOffsetAndMetadata()
                .get();
        reached.replaceAll((partition, start) -> {
            OffsetAndMetadata offset = committed.get(partition);
            return offset == null ? start : Math.max(offset.offset(), start);
        });
        return reached;
    }

    private List<TopicPartition> partitions() throws ExecutionException, InterruptedException {
        String name = kafka.settings().topic();
        TopicDescription topic;
        try {
            topic = describe(name);
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
                throw e;
            }
            kafka.createTopics();
            Threads.pause(TIME_TO_APPEAR);
            topic = describe(name);
        }
        if (topicId != null && !topicId.equals(topic.topicId())) {
            topicGeneration.incrementAndGet();
            mark = null;
        }
        topicId = topic.topicId();
        return topic.partitions().stream()
                .map(partition -> new TopicPartition(name, partition.partition()))
                .toList();
    }

    private TopicDescription describe(String name) throws ExecutionException, InterruptedException {
        return requireNonNull(kafka.admin()
                .describeTopics(List.of(name))
                .allTopicNames()
                .get()
                .get(name));
    }

    private Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, OffsetSpec which)
            throws ExecutionException, InterruptedException {
        var request = partitions.stream().collect(Collectors.toMap(partition -> partition, partition -> which));
        Map<TopicPartition, Long> offsets = new HashMap<>();
        kafka.admin().listOffsets(request).all().get().forEach((partition, at) -> offsets.put(partition, at.offset()));
        return offsets;
    }
}
