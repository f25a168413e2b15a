package dev.onceward.kafka;

import dev.onceward.runtime.background.Batcher;
import dev.onceward.runtime.background.Batcher.Limit;
import dev.onceward.schema.CommandMessage;
import dev.onceward.schema.Dispatcher;
import java.util.List;

/** Publishes new commands in the background. If it is full, Kafka is down or slow, and the relay publishes them later. */
public final class PublishingQueue implements Dispatcher, AutoCloseable {
    // Both fit the producer's buffer.
    private static final Limit BATCH = new Limit(2_000, 1024 * 1024);
    private static final Limit QUEUE = new Limit(10_000, 4 * 1024 * 1024);

    private final Batcher<CommandMessage> queue;

    public PublishingQueue(Publisher publisher) {
        queue = new Batcher<>(
                "publishing", 1, BATCH, QUEUE, message -> message.submission().request().length, publisher::publish);
    }

    @Override
    public void dispatch(List<CommandMessage> messages) {
        queue.offer(messages);
    }

    @Override
    public void close() {
        queue.close();
    }
}
