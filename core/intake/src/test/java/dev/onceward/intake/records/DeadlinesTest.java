package dev.onceward.intake.records;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DeadlinesTest {
    @AutoClose
    private final Deadlines deadlines = new Deadlines("test", Duration.ofMillis(100));

    @Test
    void failsWhatIsNotDoneInTimeAndLeavesTheRest() {
        List<CompletableFuture<String>> futures = Stream.generate(
                        () -> deadlines.watch(new CompletableFuture<String>()))
                .limit(3)
                .toList();
        futures.get(1).complete("done");

        assertThat(List.of(futures.get(0), futures.get(2)))
                .allSatisfy(late -> assertThat(late)
                        .failsWithin(Duration.ofSeconds(30))
                        .withThrowableThat()
                        .withCauseInstanceOf(TimeoutException.class));
        assertThat(futures.get(1)).isCompletedWithValue("done");
    }
}
