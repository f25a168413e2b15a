package dev.onceward.processor.delivery;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OffsetTrackerTest {
    private static final TopicPartition PARTITION = new TopicPartition("topic", 0);

    private final OffsetTracker offsets = new OffsetTracker();
    private final CompletableFuture<Void> slow = new CompletableFuture<>();

    @BeforeEach
    void finishAllButTheSecondPoll() {
        offsets.add(at(10), completedFuture(null));
        offsets.add(at(20), slow);
        offsets.add(at(30), completedFuture(null));
    }

    @Test
    void waitsForEveryEarlierDelivery() {
        assertThat(offsets.ready()).isEqualTo(at(10));
        slow.complete(null);
        assertThat(offsets.ready()).isEqualTo(at(30));
    }

    @Test
    void offersAnOffsetUntilItsCommitIsAcknowledged() {
        offsets.ready();
        assertThat(offsets.ready()).isEqualTo(at(10));
        offsets.committed(at(10));
        assertThat(offsets.ready()).isEmpty();
    }

    @Test
    void commitsNoLeaderEpochThatCouldOutliveItsTopic() {
        slow.complete(null);
        offsets.add(Map.of(PARTITION, new OffsetAndMetadata(40, Optional.of(7), "")), completedFuture(null));
        assertThat(offsets.ready().get(PARTITION).leaderEpoch()).isEmpty();
    }

    @Test
    void neverPassesADeliveryThatWasGivenUp() {
        slow.completeExceptionally(new IllegalStateException());
        assertThatThrownBy(offsets::ready).isInstanceOf(CompletionException.class);
        assertThatThrownBy(offsets::ready).isInstanceOf(CompletionException.class);
    }

    private static Map<TopicPartition, OffsetAndMetadata> at(long offset) {
        return Map.of(PARTITION, new OffsetAndMetadata(offset));
    }
}
