package dev.onceward.processor.delivery;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Deliveries finish in any order. An offset may be committed only when all before it on its partition have. */
final class OffsetTracker {

    private record Poll(long next, CompletableFuture<Void> done) {}

    private final Map<TopicPartition, Deque<Poll>> open = new HashMap<>();
    private final Map<TopicPartition, OffsetAndMetadata> uncommitted = new HashMap<>();

    void add(Map<TopicPartition, OffsetAndMetadata> nextOffsets, CompletableFuture<Void> done) {
        nextOffsets.forEach((partition, next) ->
                open.computeIfAbsent(partition, first -> new ArrayDeque<>()).add(new Poll(next.offset(), done)));
    }

    /**
     * The offsets that may be committed and have not been.
     *
     * @throws CompletionException if the engine gave a delivery up, which must then be read again
     */
    Map<TopicPartition, OffsetAndMetadata> ready() {
        open.forEach((partition, polls) -> {
            while (!polls.isEmpty() && polls.getFirst().done().isDone()) {
                polls.getFirst().done().join();
                // With no leader epoch. A commit can land after its topic has been made anew, and every later consumer
                // would wait for good for the new topic to reach the old epoch.
                uncommitted.put(
                        partition, new OffsetAndMetadata(polls.removeFirst().next()));
            }
        });
        return Map.copyOf(uncommitted);
    }

    void committed(Map<TopicPartition, OffsetAndMetadata> offsets) {
        offsets.forEach(uncommitted::remove);
    }

    void forget(Collection<TopicPartition> partitions) {
        partitions.forEach(open::remove);
        partitions.forEach(uncommitted::remove);
    }
}
