package dev.onceward.bench.baseline;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.onceward.embedded.Patience;
import dev.onceward.runtime.background.PeriodicTask;
import dev.onceward.runtime.background.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.UUIDDeserializer;
import org.apache.kafka.common.serialization.UUIDSerializer;

/** Textbook's Kafka. One poll's messages run side by side, which costs less than a consumer for each worker. */
final class TextbookTopic implements AutoCloseable {
    private static final String NAME = "textbook";
    private static final int MAX_POLL_RECORDS = 500;

    private final KafkaProducer<UUID, byte[]> producer;
    private final ThreadPoolExecutor workers = new ThreadPoolExecutor(
            1, Integer.MAX_VALUE, 0, SECONDS, new LinkedBlockingQueue<>(MAX_POLL_RECORDS), Threads.named(NAME));
    private final PeriodicTask polls;

    TextbookTopic(String servers, Consumer<UUID> process) {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", servers))) {
            // Four partitions, as Onceward's topic has by default.
            Patience.unchecked(admin.createTopics(List.of(new NewTopic(NAME, 4, (short) 1)))
                    .all()::get);
        }
        producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", servers, "enable.idempotence", false),
                new UUIDSerializer(),
                new ByteArraySerializer());
        // Offsets are committed by a later poll, so only after their messages have been processed.
        var consumer = new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers", servers,
                        "group.id", NAME,
                        "auto.offset.reset", "earliest",
                        "max.poll.records", MAX_POLL_RECORDS),
                new UUIDDeserializer(),
                new ByteArrayDeserializer());
        consumer.subscribe(List.of(NAME));
        polls = new PeriodicTask("textbook consumer", Duration.ofSeconds(1), () -> {
            while (!workers.isShutdown()) {
                List<CompletableFuture<?>> running = new ArrayList<>();
                consumer.poll(Duration.ofSeconds(1))
                        .forEach(message ->
                                running.add(CompletableFuture.runAsync(() -> process.accept(message.key()), workers)));
                CompletableFuture.allOf(running.toArray(CompletableFuture[]::new))
                        .join();
            }
        });
    }

    void publish(UUID id, byte[] request) {
        producer.send(new ProducerRecord<>(NAME, id, request));
    }

    void setWorkers(int count) {
        workers.setCorePoolSize(count);
    }

    @Override
    public void close() {
        polls.close();
        workers.shutdown();
        producer.close(Duration.ZERO);
    }
}
