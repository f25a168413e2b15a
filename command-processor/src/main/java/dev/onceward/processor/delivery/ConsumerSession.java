package dev.onceward.processor.delivery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.onceward.engine.Engine;
import dev.onceward.engine.dispatch.Delivery;
import dev.onceward.kafka.KafkaClients;
import dev.onceward.kafka.ReceivedMessage;
import dev.onceward.runtime.failures.Failures;
import dev.onceward.runtime.http.BodyLimits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One consumer's time in the group. Only its own thread calls it. */
final class ConsumerSession implements ConsumerRebalanceListener, AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(ConsumerSession.class);
    // Several full batches, so that workers never wait for a poll. It bounds the memory of the engine's queues.
    private static final int MAX_OPEN_DELIVERIES = 10_000;
    // If a command crashed the partition's last owner, its message lies just past the committed offset, or comes
    // closer to it with each restart. So only the first messages are checked for that.
    private static final int MAX_INHERITED_PER_PARTITION = 2_000;
    // Bounds how long a stop or a commit waits for an idle poll.
    private static final Duration POLL_TIME = Duration.ofMillis(100);
    // After a crash, what finished in this time is delivered again, and skipped.
    private static final Duration COMMIT_INTERVAL = Duration.ofMillis(250);
    // A rebalance waits this long at most for our last commit.
    private static final Duration FAREWELL_TIME = Duration.ofSeconds(2);

    private final Consumer<byte[], byte[]> consumer;
    private final Engine engine;
    private final DeadLetters deadLetters;
    private final OffsetTracker offsets = new OffsetTracker();
    private final Map<TopicPartition, Long> inheritedBelow = new HashMap<>();
    private final int pollSize;
    private final int roomSize;
    private final Semaphore room;
    private long nextCommit = System.nanoTime();
    private volatile boolean joined;

    ConsumerSession(Consumer<byte[], byte[]> consumer, KafkaClients kafka, Engine engine, DeadLetters deadLetters) {
        this.consumer = consumer;
        pollSize = kafka.maxPollRecords();
        roomSize = Math.max(MAX_OPEN_DELIVERIES, pollSize);
        room = new Semaphore(roomSize);
        this.engine = engine;
        this.deadLetters = deadLetters;
        consumer.subscribe(List.of(kafka.settings().topic()), this);
    }

    boolean hasJoined() {
        return joined;
    }

    void pollOnce() {
        if (awaitRoom(pollSize, POLL_TIME)) {
            consumer.resume(consumer.paused());
            deliver(consumer.poll(POLL_TIME));
        } else {
            // A paused consumer stays in its group. Partitions that a rebalance brings are not paused yet.
            consumer.pause(consumer.assignment());
            ConsumerRecords<byte[], byte[]> early = consumer.poll(Duration.ZERO);
            early.partitions()
                    .forEach(partition -> consumer.seek(
                            partition, early.records(partition).get(0).offset()));
        }
        if (System.nanoTime() - nextCommit >= 0) {
            nextCommit = System.nanoTime() + COMMIT_INTERVAL.toNanos();
            commitInBackground();
        }
    }

    private void deliver(ConsumerRecords<byte[], byte[]> records) {
        List<Delivery> deliveries = new ArrayList<>(records.count());
        List<ConsumerRecord<byte[], byte[]>> unreadable = new ArrayList<>();
        for (TopicPartition partition : records.partitions()) {
            List<ConsumerRecord<byte[], byte[]>> polled = records.records(partition);
            long inherited = inheritedBelow.computeIfAbsent(partition, first -> endOfInheritance(first, polled));
            for (ConsumerRecord<byte[], byte[]> record : polled) {
                // A call notice serves only the check for lost commits, and needs no handler.
                if (!new ReceivedMessage(record).isCallNotice()) {
                    read(record, record.offset() < inherited)
                            .ifPresentOrElse(deliveries::add, () -> unreadable.add(record));
                }
            }
        }
        room.acquireUninterruptibly(deliveries.size());
        CompletableFuture<Void> done = CompletableFuture.allOf(engine.deliver(deliveries).stream()
                .map(delivery -> delivery.whenComplete((nothing, failure) -> room.release()))
                .toArray(CompletableFuture[]::new));
        deadLetters.send(unreadable);
        // A poll also reports partitions that brought nothing. They have no reason to wait for the others' handlers.
        records.nextOffsets()
                .forEach((partition, next) -> offsets.add(
                        Map.of(partition, next),
                        records.records(partition).isEmpty() ? CompletableFuture.allOf() : done));
    }

    private long endOfInheritance(TopicPartition partition, List<ConsumerRecord<byte[], byte[]>> firstPoll) {
        long waiting = firstPoll.size() + consumer.currentLag(partition).orElse(MAX_INHERITED_PER_PARTITION);
        return firstPoll.get(0).offset() + Math.min(waiting, MAX_INHERITED_PER_PARTITION);
    }

    private static Optional<Delivery> read(ConsumerRecord<byte[], byte[]> record, boolean inherited) {
        var headers = new ReceivedMessage(record);
        // A message goes without its request only if that is large.
        int bytes = record.serializedValueSize() > 0 ? record.serializedValueSize() : BodyLimits.MAX_REQUEST_BYTES;
        boolean failedBefore = headers.hasFailedBefore();
        return headers.commandId()
                .flatMap(id -> headers.type().map(type -> new Delivery(id, type, bytes, failedBefore, inherited)));
    }

    private boolean awaitRoom(int deliveries, Duration patience) {
        try {
            boolean free = room.tryAcquire(deliveries, patience.toMillis(), MILLISECONDS);
            room.release(free ? deliveries : 0);
            return free;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private void commitInBackground() {
        Map<TopicPartition, OffsetAndMetadata> ready = offsets.ready();
        if (!ready.isEmpty()) {
            consumer.commitAsync(ready, (ignored, failure) -> {
                if (failure == null) {
                    offsets.committed(ready);
                }
            });
        }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        joined = true;
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        try {
            consumer.commitSync(offsets.ready(), FAREWELL_TIME);
        } catch (KafkaException | CompletionException | CancellationException e) {
            log.info("The next owner will see some messages again: {}", Failures.forLog(e));
        }
        onPartitionsLost(partitions);
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        offsets.forget(partitions);
        partitions.forEach(inheritedBelow::remove);
    }

    /** Closing the consumer revokes its partitions, which commits what has finished by then. */
    @Override
    public void close() {
        awaitRoom(roomSize, FAREWELL_TIME);
        consumer.close(CloseOptions.timeout(FAREWELL_TIME));
    }
}
