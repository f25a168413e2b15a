package dev.onceward.runtime.background;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.onceward.runtime.background.Batcher.Limit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatcherTest {
    private final List<List<String>> batches = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Boolean> release = new CompletableFuture<>();

    @AutoClose
    private final Batcher<String> batcher =
            new Batcher<>("test", 1, new Limit(3, 10), new Limit(6, 30), String::length, batch -> {
                batches.add(batch);
                release.join();
            });

    @BeforeEach
    void occupyTheWorker() {
        batcher.offer(List.of("first"));
        await().until(() -> batches.size() == 1);
    }

    @Test
    void batchesWhatGathersWithinItsCountAndBytes() {
        List.of("a", "b", "c", "0123456789", "d").forEach(item -> batcher.offer(List.of(item)));
        release.complete(true);
        await().untilAsserted(() -> assertThat(batches)
                .containsExactly(List.of("first"), List.of("a", "b", "c"), List.of("0123456789"), List.of("d")));
    }

    @Test
    void aBurstIsHandledWholeAndInOrderEvenIfItIsClosedMeanwhile() {
        release.complete(true);
        List<Integer> sent = IntStream.range(0, 5_000).boxed().toList();
        List<Integer> handled = new CopyOnWriteArrayList<>();

        try (Batcher<Integer> bursts =
                Batcher.forBursts("bursts", Limit.of(100), Limit.of(5_000), item -> 0, handled::addAll)) {
            sent.forEach(item -> bursts.offer(List.of(item)));
        }

        assertThat(handled).isEqualTo(sent);
    }

    @ParameterizedTest
    @CsvSource({"1, 6", "15, 2"})
    void refusesPastTheQueuesCountOrBytes(int itemBytes, int fitting) {
        long taken = IntStream.range(0, 20)
                .filter(i -> batcher.offer(List.of("x".repeat(itemBytes))))
                .count();
        release.complete(true);
        assertThat(taken).isEqualTo(fitting);
    }
}
