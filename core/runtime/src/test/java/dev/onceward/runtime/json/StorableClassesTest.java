package dev.onceward.runtime.json;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.ExternalHandler;
import dev.onceward.handler.Outcome;
import dev.onceward.handler.Provider;
import dev.onceward.handler.Report;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class StorableClassesTest {
    interface Abstract {}

    record HoldsAbstract(List<Abstract> parts) {}

    static final class WithoutCreator {
        WithoutCreator(String one) {}

        WithoutCreator(String one, String two) {}

        public String getOne() {
            return "one";
        }
    }

    record Ordinary(String number, List<Ordinary> parts, Map<String, Object> more, Instant at) {}

    private record Answering<A>(Provider<A> provider) implements ExternalHandler<String, A, String> {
        @Override
        public CommandType<String, String> type() {
            return CommandType.of("pay", "/pay", String.class, String.class);
        }

        @Override
        public Report<A> call(Command<String> command) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Outcome<String> settle(Command<String> command, Outcome<A> outcome) {
            throw new UnsupportedOperationException();
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Abstract.class, HoldsAbstract.class, WithoutCreator.class, Void.class})
    void aClassThatCannotBeReadBackIsRefusedByName(Class<?> answer) {
        assertThatThrownBy(() -> check(answer)).hasMessageContaining("pay, " + answer.getName());
    }

    @ParameterizedTest
    @ValueSource(classes = {Ordinary.class, String.class, UUID.class, Map.class, JsonNode.class, BigDecimal.class})
    void anOrdinaryClassPasses(Class<?> answer) {
        assertThatNoException().isThrownBy(() -> check(answer));
    }

    private static void check(Class<?> answer) {
        StorableClasses.requireFor(new Answering<>(Provider.answering(answer)));
    }
}
