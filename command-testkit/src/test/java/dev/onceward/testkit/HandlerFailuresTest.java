package dev.onceward.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.onceward.embedded.DatabaseAddress;
import dev.onceward.embedded.Ports;
import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Outcome;
import jakarta.validation.constraints.NotNull;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;

@OncewardTest
@ExtendWith(OutputCaptureExtension.class)
class HandlerFailuresTest {
    private static final CommandType<Job, Job> TYPE = CommandType.of("job", "/jobs", Job.class, Job.class);
    private static final String SECRET = "card-4111";

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Job(@NotNull String orderId) {}

    static final class Scripted implements Handler<Job, Job> {
        volatile Runnable script = () -> {};

        @Override
        public CommandType<Job, Job> type() {
            return TYPE;
        }

        @Override
        public Outcome<Job> handle(Command<Job> command) {
            script.run();
            return Outcome.succeeded(command.payload());
        }
    }

    @Configuration
    @EnableAutoConfiguration
    @Import(Scripted.class)
    static class Application {}

    @Autowired
    TestEngine engine;

    @Autowired
    Scripted handler;

    @Autowired
    JdbcClient jdbc;

    @ParameterizedTest
    @ValueSource(strings = {"0A000", "08001", "08006", "25006", "53300", "57P03"})
    void anSqlStateThatTheHandlerCausesCostsAnAttempt(String state) {
        assertThat(run(() -> raise(state))).isPending().hasAttempts(1).hasLastErrorContaining("Raised " + state);
    }

    @Test
    void theOutageOfASecondDataSourceCostsAnAttempt() {
        var other =
                new DatabaseAddress("jdbc:postgresql://" + Ports.LOOPBACK + ":" + Ports.free() + "/other", "a", "b");

        assertThat(run(() -> other.count("select 1")))
                .isPending()
                .hasAttempts(1)
                .hasLastErrorContaining("refused");
    }

    @Test
    void aDeadlockIsFreeAndBacksOffButDoesNotRecurForEver() {
        TestCommand<Job> command = run(() -> raise("40P01")).deliver().deliver().deliver();

        assertThat(command).hasAttempts(0).hasLastErrorContaining("Raised 40P01");
        assertThat(jdbc.sql("select publish_at > now() + '3 seconds' from onceward.unfinished where id = ?")
                        .param(command.id())
                        .query(Boolean.class)
                        .single())
                .isTrue();
        assertThat(command.advance(Duration.ofHours(1))).isParked();
    }

    @Test
    void theRecordHasTheRootCauseFirstAndTheLogHasFramesWithoutMessages(CapturedOutput log) {
        TestCommand<Job> command = run(() -> {
            throw new IllegalStateException("x".repeat(5_000), new ArithmeticException(SECRET));
        });

        assertThat(command.snapshot().lastError()).startsWith("java.lang.ArithmeticException: " + SECRET);
        assertThat(log)
                .contains("\tat dev.onceward.testkit.HandlerFailuresTest", "ArithmeticException")
                .doesNotContain(SECRET);
    }

    @Test
    void aFailedRollbackNeitherHidesTheCauseNorLogsIt(CapturedOutput log) {
        TestCommand<Job> command = run(() -> {
            assertThatThrownBy(() -> jdbc.sql("select pg_terminate_backend(pg_backend_pid())")
                    .query()
                    .singleValue());
            throw new IllegalStateException(SECRET);
        });

        assertThat(log).doesNotContain(SECRET);
        assertThat(command).hasLastErrorContaining(SECRET);
    }

    @Test
    void aRequestThatLacksARenamedMemberDoesNotRunAndKeepsItsEarlierError(CapturedOutput log) {
        TestCommand<Job> command = run(() -> raise("P0001"));
        jdbc.sql("update onceward.commands set request = ? where id = ?")
                .params(("{\"id\":\"" + SECRET + "\"}").getBytes(UTF_8), command.id())
                .update();
        handler.script = () -> {};

        assertThat(command.advance(Duration.ofSeconds(5)))
                .isPending()
                .hasAttempts(1)
                .hasLastErrorContaining("/orderId")
                .hasLastErrorContaining("Raised P0001");
        assertThat(log).contains("/orderId").doesNotContain(SECRET);
    }

    private TestCommand<Job> run(Runnable script) {
        handler.script = script;
        return engine.run(TYPE, new Job("o-1"));
    }

    private void raise(String state) {
        jdbc.sql("do $$ begin raise 'Raised " + state + "' using errcode = '" + state + "'; end $$")
                .update();
    }
}
