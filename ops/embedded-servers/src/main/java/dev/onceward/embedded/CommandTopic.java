package dev.onceward.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** What an operator can see of, and do to, a topic and its consumer group with Kafka's own tools. */
public final class CommandTopic implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Map<String, Object> connection;
    private final Admin admin;
    private final String name;
    private final String group;

    public CommandTopic(String bootstrapServers, String name, String group) {
        connection = Map.of(
                AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers,
                AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, 3_000,
                AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, 10_000);
        admin = Admin.create(connection);
        this.name = name;
        this.group = group;
    }

    /** The topic and the group of a stack with default settings. */
    public static CommandTopic usual(String bootstrapServers) {
        return new CommandTopic(bootstrapServers, "onceward.commands", "onceward-processor");
    }

    public String name() {
        return name;
    }

    public Admin admin() {
        return admin;
    }

    /** How many messages it has ever taken. */
    public long size() {
        return offsets(OffsetSpec.latest()).values().stream()
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }

    public long committed(int partition) {
        OffsetAndMetadata offset = committed().get(new TopicPartition(name, partition));
        return offset == null ? 0 : offset.offset();
    }

    /** How many messages lie past the group's committed offsets. */
    public long lag() {
        long committed = committed().entrySet().stream()
                .filter(offset -> offset.getKey().topic().equals(name))
                .mapToLong(offset -> offset.getValue().offset())
                .sum();
        return size() - committed;
    }

    /** How many consumers own a partition. */
    public long owners() {
        return result(admin.describeConsumerGroups(List.of(group)).all()).values().stream()
                .flatMap(description -> description.members().stream())
                .filter(member -> !member.assignment().topicPartitions().isEmpty())
                .count();
    }

    /** Moves the group. Kafka allows that only when it has no members, so this waits for them to be gone. */
    public void resetOffsets(OffsetSpec to) {
        Patience.until(
                "the group to be empty",
                PATIENCE,
                () -> admin.alterConsumerGroupOffsets(group, offsets(to))
                        .all()
                        .toCompletionStage()
                        .handle((nothing, failure) -> failure == null)
                        .toCompletableFuture()
                        .join());
    }

    /** Throws all members out of the group. Those that are alive join again. */
    public void evictMembers() {
        result(admin.removeMembersFromConsumerGroup(group, new RemoveMembersFromConsumerGroupOptions())
                .all());
    }

    public void addPartition() {
        result(admin.createPartitions(
                        Map.of(name, NewPartitions.increaseTo(partitions().size() + 1)))
                .all());
    }

    public void delete() {
        result(admin.deleteTopics(List.of(name)).all());
    }

    /** Writes the messages in one request for each partition, so that a consumer gets them together. */
    public List<RecordMetadata> write(List<ProducerRecord<byte[], byte[]>> messages) {
        Map<String, Object> settings = new HashMap<>(connection);
        settings.putAll(Map.of(
                ProducerConfig.LINGER_MS_CONFIG, 1_000,
                ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, false,
                ProducerConfig.MAX_BLOCK_MS_CONFIG, 5_000,
                ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 5_000));
        try (var producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
            List<Future<RecordMetadata>> sent =
                    messages.stream().map(producer::send).toList();
            producer.flush();
            return sent.stream().map(CommandTopic::result).toList();
        }
    }

    /** A message that tells a processor to look at a command. */
    public ProducerRecord<byte[], byte[]> messageFor(UUID id, String type, int partition) {
        var message = new ProducerRecord<byte[], byte[]>(name, partition, null, "{}".getBytes(UTF_8));
        message.headers().add("ce_id", id.toString().getBytes(UTF_8)).add("ce_type", type.getBytes(UTF_8));
        return message;
    }

    /** All that it holds now. */
    public List<ConsumerRecord<byte[], byte[]>> read() {
        List<ConsumerRecord<byte[], byte[]>> messages = new ArrayList<>();
        read(messages::add);
        return messages;
    }

    /** The same, one at a time. */
    public void read(Consumer<ConsumerRecord<byte[], byte[]>> reader) {
        Map<TopicPartition, OffsetAndMetadata> ends = offsets(OffsetSpec.latest());
        try (var consumer = new KafkaConsumer<>(connection, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(ends.keySet());
            consumer.seekToBeginning(ends.keySet());
            while (ends.entrySet().stream()
                    .anyMatch(end ->
                            consumer.position(end.getKey()) < end.getValue().offset())) {
                consumer.poll(Duration.ofMillis(100)).forEach(reader);
            }
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    private List<TopicPartition> partitions() {
        return result(admin.describeTopics(List.of(name)).allTopicNames()).values().stream()
                .flatMap(topic -> topic.partitions().stream())
                .map(partition -> new TopicPartition(name, partition.partition()))
                .toList();
    }

    private Map<TopicPartition, OffsetAndMetadata> offsets(OffsetSpec which) {
        var request = partitions().stream().collect(Collectors.toMap(partition -> partition, partition -> which));
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        result(admin.listOffsets(request).all())
                .forEach((partition, at) -> offsets.put(partition, new OffsetAndMetadata(at.offset())));
        return offsets;
    }

    private Map<TopicPartition, OffsetAndMetadata> committed() {
        return result(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
    }

    private static <T> T result(Future<T> future) {
        return Patience.unchecked(future::get);
    }
}
