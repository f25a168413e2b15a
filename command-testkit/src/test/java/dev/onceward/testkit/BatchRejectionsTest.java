package dev.onceward.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.handler.BatchHandler;
import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;

@OncewardTest
class BatchRejectionsTest {
    private static final CommandType<Spend, Spend> TYPE = CommandType.of("spend", "/spend", Spend.class, Spend.class);

    record Spend(int cents) {}

    /** It writes first, and rejects what has left the balance below zero. */
    record Spending(JdbcClient jdbc) implements BatchHandler<Spend, Spend> {
        @Override
        public CommandType<Spend, Spend> type() {
            return TYPE;
        }

        @Override
        public Map<UUID, Outcome<Spend>> handle(List<Command<Spend>> commands) {
            Map<UUID, Outcome<Spend>> outcomes = new HashMap<>();
            for (Command<Spend> command : commands) {
                int left = jdbc.sql("update balance set cents = cents - ? returning cents")
                        .param(command.payload().cents())
                        .query(Integer.class)
                        .single();
                outcomes.put(
                        command.id(),
                        left < 0 ? Outcome.rejected("overdrawn", "") : Outcome.succeeded(command.payload()));
            }
            return outcomes;
        }
    }

    @Configuration
    @EnableAutoConfiguration
    @Import(Spending.class)
    static class Application {}

    @Autowired
    TestEngine engine;

    @Autowired
    JdbcClient jdbc;

    @Test
    void noCommandIsRejectedForWhatAnotherRejectedOneWrote() {
        jdbc.sql("create table balance as select 100 as cents").update();
        TestCommand<?>[] commands = Stream.of(10, 500, 20, 600, 30)
                .map(cents -> engine.submit(TYPE, new Spend(cents)))
                .toArray(TestCommand<?>[]::new);

        engine.deliverTogether(commands);

        assertThat(commands)
                .extracting(command -> command.state().word())
                .containsExactly("succeeded", "rejected", "succeeded", "rejected", "succeeded");
        assertThat(jdbc.sql("select cents from balance").query().singleValue()).isEqualTo(40);
    }
}
