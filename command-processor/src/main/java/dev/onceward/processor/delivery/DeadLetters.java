package dev.onceward.processor.delivery;

import dev.onceward.kafka.KafkaClients;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Copies messages that name no command, unchanged, to the dead-letter topic. */
final class DeadLetters {
    private static final Logger log = LoggerFactory.getLogger(DeadLetters.class);
    // No command depends on such a message, so a topic that will not take it must not stop the partition for good.
    private static final int TRIES = 3;

    private final KafkaClients kafka;
    private final Counter copied;
    private final Counter dropped;

    DeadLetters(KafkaClients kafka, MeterRegistry meters) {
        this.kafka = kafka;
        copied = meters.counter("onceward.dead.letters", "fate", "copied");
        dropped = meters.counter("onceward.dead.letters", "fate", "dropped");
    }

    /** Returns once the broker has them, or has refused them. */
    void send(List<ConsumerRecord<byte[], byte[]>> records) {
        List<ConsumerRecord<byte[], byte[]>> left = records;
        try {
            for (int i = 0; i < TRIES && !left.isEmpty(); i++) {
                left = copy(left);
            }
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
        copied.increment(records.size() - left.size());
        dropped.increment(left.size());
        left.forEach(record -> log.error(
                "The unreadable message at offset {} of partition {} could not be copied to {}",
                record.offset(),
                record.partition(),
                kafka.settings().deadTopic()));
    }

    private List<ConsumerRecord<byte[], byte[]>> copy(List<ConsumerRecord<byte[], byte[]>> records)
            throws InterruptedException {
        String topic = kafka.settings().deadTopic();
        try {
            kafka.createTopics();
            // Without metadata, each send would block in turn.
            kafka.producer().partitionsFor(topic);
        } catch (ExecutionException | KafkaException e) {
            return records;
        }
        List<Future<RecordMetadata>> sends = records.stream()
                .map(record -> new ProducerRecord<>(
                        topic, null, Math.max(record.timestamp(), 0), record.key(), record.value(), record.headers()))
                .map(copy -> kafka.producer().send(copy))
                .toList();
        List<ConsumerRecord<byte[], byte[]>> failed = new ArrayList<>();
        for (int i = 0; i < records.size(); i++) {
            try {
                sends.get(i).get();
            } catch (ExecutionException e) {
                failed.add(records.get(i));
            }
        }
        return failed;
    }
}
