package dev.onceward.processor.delivery;

import dev.onceward.engine.Engine;
import dev.onceward.kafka.KafkaClients;
import dev.onceward.runtime.background.Threads;
import dev.onceward.runtime.failures.Failures;
import dev.onceward.runtime.failures.OutOfMemoryExit;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one consumer running. After any failure it starts a new one at the committed offsets, so nothing is skipped.
 *
 * <p>It polls by itself because a listener container ties the next poll, or the next commit, to the slowest message of
 * the last one. Here a handler that hangs delays only an offset.
 */
public final class DeliveryLoop {
    private static final Logger log = LoggerFactory.getLogger(DeliveryLoop.class);
    private static final Duration RESTART_PAUSE = Duration.ofSeconds(1);
    private static final Duration STOP_TIME = Duration.ofSeconds(10);

    private final Engine engine;
    private final KafkaClients kafka;
    private final LongSupplier topicGeneration;
    private final DeadLetters deadLetters;
    private volatile @Nullable ExecutorService thread;
    private volatile @Nullable ConsumerSession session;

    /** The generation changes when the topic is made anew, which makes a consumer's positions meaningless. */
    public DeliveryLoop(Engine engine, KafkaClients kafka, LongSupplier topicGeneration, MeterRegistry meters) {
        this.engine = engine;
        this.kafka = kafka;
        this.topicGeneration = topicGeneration;
        deadLetters = new DeadLetters(kafka, meters);
    }

    public void start() {
        ExecutorService started = Executors.newSingleThreadExecutor(Threads.named("delivery"));
        thread = started;
        started.execute(() -> consumeUntil(started::isShutdown));
    }

    /** Takes no more messages, lets those under way finish for a short time, and commits their offsets. */
    public void stop() {
        Optional.ofNullable(thread).ifPresent(running -> Threads.stop(running, STOP_TIME));
    }

    public boolean hasJoined() {
        ConsumerSession current = session;
        return current != null && current.hasJoined();
    }

    private void consumeUntil(BooleanSupplier stopped) {
        while (!stopped.getAsBoolean()) {
            try {
                consumeOneGeneration(stopped);
            } catch (RuntimeException | Error e) {
                OutOfMemoryExit.exitIfCauseOf(e);
                log.warn("The consumer failed and starts again: {}", Failures.forLog(e));
                Threads.pause(RESTART_PAUSE);
            }
        }
    }

    private void consumeOneGeneration(BooleanSupplier stopped) {
        long generation = topicGeneration.getAsLong();
        Consumer<byte[], byte[]> consumer = kafka.newConsumer();
        try (var joined = new ConsumerSession(consumer, kafka, engine, deadLetters)) {
            session = joined;
            while (!stopped.getAsBoolean() && generation == topicGeneration.getAsLong()) {
                joined.pollOnce();
            }
        } finally {
            session = null;
        }
    }
}
