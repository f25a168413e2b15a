package dev.onceward.processor.relay;

import static java.util.Objects.requireNonNull;

import dev.onceward.kafka.KafkaClients;
import dev.onceward.schema.background.Threads;
import dev.onceward.schema.database.Database;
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

    private static final Duration TIME_TO_APPEAR = Duration.ofMillis(500);

    private record Mark(Instant time, Map<TopicPartition, Long> ends) {}

    private final KafkaClients kafka;
    private final Database database;
    private final AtomicLong topicGeneration = new AtomicLong();
    private @Nullable Uuid topicId;
    private @Nullable Mark mark;
    private volatile Instant consumedThrough = Instant.EPOCH;

    public ConsumerProgress(KafkaClients kafka, Database database) {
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
        List<TopicPartition> partitions = partitions();
        Instant now = database.now();
        Map<TopicPartition, Long> ends = offsets(partitions, OffsetSpec.latest());
        Mark earlier = mark;
        if (earlier == null) {
            mark = new Mark(now, ends);
        } else if (isPassed(earlier, ends)) {
            consumedThrough = earlier.time();
            mark = new Mark(now, ends);
        }
    }

    private boolean isPassed(Mark earlier, Map<TopicPartition, Long> ends)
            throws ExecutionException, InterruptedException {
        Map<TopicPartition, Long> starts = offsets(ends.keySet(), OffsetSpec.earliest());
        Map<TopicPartition, OffsetAndMetadata> committed = kafka.admin()
                .listConsumerGroupOffsets(kafka.settings().group())
                .partitionsToOffsetAndMetadata()
                .get();
        // The topic's retention may have dropped messages at the start, and a broker may have lost some at the end.
        return earlier.ends().entrySet().stream().allMatch(marked -> {
            TopicPartition partition = marked.getKey();
            OffsetAndMetadata offset = committed.get(partition);
            long reached = Math.max(offset == null ? 0 : offset.offset(), starts.getOrDefault(partition, 0L));
            return reached >= Math.min(marked.getValue(), ends.getOrDefault(partition, 0L));
        });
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
