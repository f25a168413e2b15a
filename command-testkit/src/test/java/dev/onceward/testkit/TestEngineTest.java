package dev.onceward.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Outcome;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.constraints.Min;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Import;
import org.springframework.util.Assert;

@OncewardTest
class TestEngineTest {
    private static final CommandType<Count, Count> TYPE = CommandType.of("count", "/counts", Count.class, Count.class);

    record Count(@Min(0) int failures) {}

    /** It has the fault that crashing is there to find: an effect that no rollback undoes. */
    static final class Counting implements Handler<Count, Count> {
        final Map<UUID, Integer> runs = new ConcurrentHashMap<>();

        @Override
        public CommandType<Count, Count> type() {
            return TYPE;
        }

        @Override
        public Outcome<Count> handle(Command<Count> command) {
            runs.merge(command.id(), 1, Integer::sum);
            Assert.state(command.attempt() > command.payload().failures(), "Not yet");
            return Outcome.succeeded(command.payload());
        }
    }

    @SpringBootConfiguration
    @EnableAutoConfiguration
    @Import(Counting.class)
    static class Application {}

    @Autowired
    TestEngine engine;

    @Autowired
    Counting handler;

    @Test
    void timePassesOnlyWhenATestSaysSo() {
        TestCommand<Count> command = engine.run(TYPE, new Count(3)).deliver();
        assertThat(command).isPending().hasAttempts(1).hasLastErrorContaining("Not yet");
        assertThat(command.advance(Duration.ofSeconds(1))).isPending().hasAttempts(2);
        assertThat(command.advance(Duration.ofSeconds(6)))
                .hasSucceededWith(new Count(3))
                .hasAttempts(4);
        assertThat(engine.run(TYPE, new Count(99)).advance(Duration.ofDays(1)))
                .isParked()
                .hasAttempts(10);
    }

    @Test
    void crashingFindsAnEffectOutsideTheTransactionAndCostsNoAttempt() {
        List<Integer> runs = new ArrayList<>();
        engine.crashAtEveryStep(() -> engine.submit(TYPE, new Count(0)), command -> {
            assertThat(command).hasSucceeded().hasAttempts(1);
            runs.add(handler.runs.get(command.id()));
        });
        assertThat(runs).containsExactly(2, 1, 1);
        assertThatThrownBy(() -> engine.crashAtEveryStep(
                        () -> engine.submit(TYPE, new Count(0)),
                        command -> assertThat(handler.runs.get(command.id())).isOne()))
                .hasMessageStartingWith("After a crash at step 1, before a commit");
    }

    @Test
    void itRefusesWhatTheApiWould() {
        TestCommand<Count> first = engine.submit(TestEngine.CALLER, "k", TYPE, new Count(0));
        assertThat(engine.submit(TestEngine.CALLER, "k", TYPE, new Count(0)).id())
                .isEqualTo(first.id());
        assertThatThrownBy(() -> engine.submit(TestEngine.CALLER, "k", TYPE, new Count(1)))
                .hasMessageContaining("another payload");
        assertThatThrownBy(() -> engine.submit(TYPE, new Count(-1))).isInstanceOf(ConstraintViolationException.class);
        assertThatThrownBy(first::result).hasMessageContaining("Expected the state succeeded, but found count");
    }
}
