package dev.onceward.kafka;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.Producer;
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

    private static final Logger log = LoggerFactory.getLogger(KafkaClients.class);
    private static final Duration TOPIC_RETENTION = Duration.ofDays(7);

    private final ClientSettings clients;
    private final KafkaSettings settings;
    private final DefaultKafkaProducerFactory<byte[], byte[]> producers;
    private @Nullable Admin admin;

    public KafkaClients(Map<String, Object> connection, KafkaSettings settings) {
        clients = new ClientSettings(connection, settings.group());
        this.settings = settings;
        producers = new DefaultKafkaProducerFactory<>(
                clients.producer(), new ByteArraySerializer(), new ByteArraySerializer());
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
            admin = Admin.create(clients.admin());
        }
        return admin;
    }

    /** The most messages that one poll gives. */
    public int maxPollRecords() {
        return clients.maxPollRecords();
    }

    /** A new consumer in the processors' group. */
    public Consumer<byte[], byte[]> newConsumer() {
        Map<String, Object> all = clients.consumer();
        all.put(ConsumerConfig.GROUP_ID_CONFIG, settings.group());
        return consumer(all);
    }

    /** A new consumer in no group. */
    Consumer<byte[], byte[]> newReader() {
        Map<String, Object> all = clients.consumer();
        all.keySet().removeAll(Set.of(ConsumerConfig.GROUP_ID_CONFIG, ConsumerConfig.GROUP_INSTANCE_ID_CONFIG));
        return consumer(all);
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

    private static Consumer<byte[], byte[]> consumer(Map<String, Object> all) {
        return new DefaultKafkaConsumerFactory<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer())
                .createConsumer();
    }
}
