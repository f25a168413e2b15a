package dev.onceward.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;

/**
 * Makes our clients from the application's connection settings alone, so that its own producers and consumers and
 * ours leave each other's tuning alone. Nothing connects before it is used: a service starts without a broker.
 */
public final class KafkaClients implements AutoCloseable {
    public static final int MAX_POLL_RECORDS = 2_000;

    private static final Logger log = LoggerFactory.getLogger(KafkaClients.class);
    private static final Duration TOPIC_RETENTION = Duration.ofDays(7);

    // The relay sends again whatever is lost, so the producer gives up early rather than hoard or block.
    private static final Map<String, Object> PRODUCER = Map.of(
            ProducerConfig.ACKS_CONFIG, "all",
            ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, false,
            // The publisher flushes after each batch. This is waited for only while a flush is stuck on one broker.
            ProducerConfig.LINGER_MS_CONFIG, 10,
            ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1,
            ProducerConfig.BATCH_SIZE_CONFIG, 64 * 1024,
            ProducerConfig.BUFFER_MEMORY_CONFIG, 8 * 1024 * 1024,
            ProducerConfig.MAX_BLOCK_MS_CONFIG, 1_000,
            ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 3_000,
            ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 5_000);

    private static final Map<String, Object> CONSUMER = Map.of(
            ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
            false,
            ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
            "earliest",
            ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
            false,
            // Only the classic protocol lets a client choose how soon a dead member loses its partitions.
            ConsumerConfig.GROUP_PROTOCOL_CONFIG,
            "classic",
            ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG,
            6_000,
            ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG,
            1_000,
            ConsumerConfig.METADATA_MAX_AGE_CONFIG,
            5_000,
            ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
            MAX_POLL_RECORDS,
            ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
            4 * 1024 * 1024);

    private static final Map<String, Object> ADMIN = Map.of(
            AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, 2_000, AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, 3_000);

    private final Map<String, Object> connection;
    private final KafkaSettings settings;
    private final DefaultKafkaProducerFactory<byte[], byte[]> producers;
    private @Nullable Admin admin;

    public KafkaClients(Map<String, Object> connection, KafkaSettings settings) {
        this.connection = connection;
        this.settings = settings;
        producers = new DefaultKafkaProducerFactory<>(
                connectionWith(PRODUCER), new ByteArraySerializer(), new ByteArraySerializer());
        producers.setPhysicalCloseTimeout(2);
    }

    public KafkaSettings settings() {
        return settings;
    }

    /** The one producer, which callers share and do not close. */
    public Producer<byte[], byte[]> producer() {
        return producers.createProducer();
    }

    /** The one admin client, which callers share and do not close. */
    public synchronized Admin admin() {
        if (admin == null) {
            admin = Admin.create(connectionWith(ADMIN));
        }
        return admin;
    }

    /** A new consumer. It joins the processors' group if it subscribes, and not if it is assigned partitions. */
    public Consumer<byte[], byte[]> newConsumer() {
        return new DefaultKafkaConsumerFactory<>(
                        connectionWith(CONSUMER), new ByteArrayDeserializer(), new ByteArrayDeserializer())
                .createConsumer(settings.group(), null);
    }

    /**
     * Creates the topics that are missing, where the broker allows it.
     *
     * @throws ExecutionException if no broker answers
     */
    public void createTopics() throws ExecutionException, InterruptedException {
        var topics = List.of(topic(settings.topic(), settings.partitions()), topic(settings.deadTopic(), 1));
        for (var creation : admin().createTopics(topics).values().entrySet()) {
            try {
                creation.getValue().get();
                log.info("Created the topic {}", creation.getKey());
            } catch (ExecutionException e) {
                if (e.getCause() instanceof RetriableException) {
                    throw e;
                }
                if (!(e.getCause() instanceof TopicExistsException)) {
                    log.info("The broker did not create {}: {}", creation.getKey(), e.getMessage());
                }
            }
        }
    }

    @Override
    public synchronized void close() {
        producers.destroy();
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }

    private static NewTopic topic(String name, int partitions) {
        return new NewTopic(name, Optional.of(partitions), Optional.empty())
                .configs(Map.of(TopicConfig.RETENTION_MS_CONFIG, Long.toString(TOPIC_RETENTION.toMillis())));
    }

    private Map<String, Object> connectionWith(Map<String, Object> tuning) {
        var all = new HashMap<>(connection);
        all.putAll(tuning);
        return all;
    }
}
