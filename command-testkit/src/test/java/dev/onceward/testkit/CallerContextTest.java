package dev.onceward.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.handler.BatchHandler;
import dev.onceward.handler.Caller;
import dev.onceward.handler.CallerContext;
import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.ExternalHandler;
import dev.onceward.handler.Outcome;
import dev.onceward.handler.Provider;
import dev.onceward.handler.Report;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.Assert;

@OncewardTest
class CallerContextTest {
    private static final CommandType<Step, Step> BATCHED = CommandType.internal("batched", Step.class, Step.class);
    private static final CommandType<Step, Step> EXTERNAL = CommandType.internal("external", Step.class, Step.class);
    private static final ThreadLocal<String> TENANT = new ThreadLocal<>();
    private static final List<String> SEEN = new CopyOnWriteArrayList<>();

    record Step(String sql) {}

    record Batched(JdbcClient jdbc, CommandType<Step, Step> type) implements BatchHandler<Step, Step> {
        @Override
        public Map<UUID, Outcome<Step>> handle(List<Command<Step>> commands) {
            see("batch of " + commands.size());
            commands.forEach(command -> jdbc.sql(command.payload().sql()).update());
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void beforeCommit(boolean readOnly) {
                    see(jdbc.sql("select coalesce(nullif(current_user, session_user), 'none') || ' ' || current_schema")
                            .query(String.class)
                            .single());
                }

                @Override
                public void afterCommit() {
                    see("hook");
                }

                @Override
                public void afterCompletion(int status) {
                    see(status == STATUS_COMMITTED ? "listener" : "rollback");
                }
            });
            return commands.stream()
                    .collect(Collectors.toMap(Command::id, command -> Outcome.succeeded(command.payload())));
        }
    }

    record External(CommandType<Step, Step> type, Provider<Step> provider)
            implements ExternalHandler<Step, Step, Step> {
        @Override
        public Optional<Outcome<Step>> prepare(Command<Step> command) {
            see("prepare");
            return Optional.empty();
        }

        @Override
        public Report<Step> call(Command<Step> command) {
            see("call");
            return Report.unknown("No reply");
        }

        @Override
        public Report<Step> lookUp(Command<Step> command) {
            see("lookUp");
            return Report.done(command.payload(), null);
        }

        @Override
        public Outcome<Step> settle(Command<Step> command, Outcome<Step> outcome) {
            see("settle");
            return outcome;
        }
    }

    @SpringBootConfiguration
    @EnableAutoConfiguration
    static class Application {
        @Bean
        Batched batched(JdbcClient jdbc) {
            return new Batched(jdbc, BATCHED);
        }

        @Bean
        External external() {
            return new External(EXTERNAL, Provider.answering(Step.class).withLookUps());
        }

        // A tenant's name says how the context misbehaves.
        @Bean
        CallerContext tenants(TransactionTemplate transaction) {
            return (caller, work) -> {
                TENANT.set(caller.tenant());
                try {
                    switch (caller.tenant()) {
                        case "unknown" -> throw new IllegalStateException("No such tenant");
                        case "skips" -> {}
                        case "transacts" -> transaction.executeWithoutResult(status -> work.run());
                        default -> work.run();
                    }
                    Assert.state(!caller.tenant().equals("fails-late"), "In its clean-up");
                } finally {
                    TENANT.remove();
                }
            };
        }
    }

    @Autowired
    TestEngine engine;

    @BeforeEach
    void forget() {
        SEEN.clear();
    }

    @Test
    void aTransactionHoldsOneCallersCommandsAndLiesInsideTheContext() {
        engine.deliverTogether(submit(BATCHED, "a"), submit(BATCHED, "b"), submit(BATCHED, "a"));
        assertThat(SEEN)
                .containsExactly(
                        "a: batch of 2",
                        "a: none public",
                        "a: hook",
                        "a: listener",
                        "b: batch of 1",
                        "b: none public",
                        "b: hook",
                        "b: listener");
    }

    @Test
    void everyStepOfAnExternalHandlerIsWrapped() {
        assertThat(submit(EXTERNAL, "fails-late").deliver().advance(Duration.ofMinutes(1)))
                .hasSucceeded();
        assertThat(SEEN)
                .containsExactly("fails-late: prepare", "fails-late: call", "fails-late: lookUp", "fails-late: settle");
    }

    @ParameterizedTest
    @ValueSource(strings = {"unknown", "skips", "transacts"})
    void aContextThatDoesNotLetTheHandlerRunCostsAttempts(String tenant) {
        for (var type : List.of(BATCHED, EXTERNAL)) {
            assertThat(submit(type, tenant).deliver().advance(Duration.ofDays(1)))
                    .isParked()
                    .hasLastErrorContaining("CallerContext");
        }
        assertThat(SEEN).isEmpty();
    }

    @Test
    void aHandlersRoleAndSearchPathHoldToItsCommitAndDoNotReachOurStatements() {
        var withoutOurGrants = new Step("set local role pg_monitor; set local search_path = information_schema");
        assertThat(engine.run(BATCHED, withoutOurGrants)).hasSucceeded();
        assertThat(SEEN).contains("test-tenant: pg_monitor information_schema");
    }

    @Test
    void aCrashAfterTheCommitLosesItsHooksAndListeners() {
        List<Long> hooksThatRan = new ArrayList<>();
        engine.crashAtEveryStep(() -> submit(BATCHED, "a"), command -> {
            assertThat(command).hasSucceeded();
            hooksThatRan.add(SEEN.stream()
                    .filter(Set.of("a: hook", "a: listener")::contains)
                    .count());
            SEEN.clear();
        });
        assertThat(hooksThatRan).containsExactly(2L, 0L, 2L);
    }

    private TestCommand<Step> submit(CommandType<Step, Step> type, String tenant) {
        return engine.submit(
                new Caller(tenant, "alice"), UUID.randomUUID().toString(), type, new Step("do $$ begin end $$"));
    }

    private static void see(String what) {
        SEEN.add(TENANT.get() + ": " + what);
    }
}
