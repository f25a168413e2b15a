package dev.onceward.systemtests.pack;

import dev.onceward.handler.BatchHandler;
import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.ExternalHandler;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Migrations;
import dev.onceward.handler.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.Assert;

/** The tests' own pack, which the services load beside their jars. */
@AutoConfiguration
@Import(PlainController.class)
public class ProbePack {
    public static final String GATE = "select pg_advisory_xact_lock(1)";

    static final String PASS_GATE = "select pg_advisory_xact_lock_shared(1)";

    @Bean
    static BeanPostProcessor sabotage(ObjectProvider<JdbcClient> jdbc) {
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                return bean instanceof ExternalHandler<?, ?, ?> real ? new Sabotaged<>(real, jdbc.getObject()) : bean;
            }
        };
    }

    static void afterCommit(Runnable action) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                action.run();
            }
        });
    }

    @Bean
    Migrations probeMigrations() {
        return new Migrations("probes", "classpath:dev/onceward/systemtests/migrations");
    }

    @Bean
    Handler<Probe, Probe> singleProbes(JdbcClient jdbc) {
        return new Single(Probe.SINGLE, jdbc);
    }

    @Bean
    BatchHandler<Probe, Probe> batchedProbes(JdbcClient jdbc) {
        return new Batched(Probe.BATCHED, new Single(Probe.BATCHED, jdbc));
    }

    @Bean
    Handler<Sample, Sample> samples() {
        return new Sample.Echo();
    }

    @Bean
    CommandType<Probe, Probe> scopedProbes() {
        return Probe.SCOPED;
    }

    @Bean
    CommandType<Probe, Probe> unhandledProbes() {
        return Probe.UNHANDLED;
    }

    @Bean
    @ConditionalOnProperty("test.newer-release")
    Handler<Probe, Probe> newlyHandledProbes(JdbcClient jdbc) {
        return new Single(Probe.UNHANDLED, jdbc);
    }

    record Batched(CommandType<Probe, Probe> type, Single each) implements BatchHandler<Probe, Probe> {
        @Override
        public Map<UUID, Outcome<Probe>> handle(List<Command<Probe>> commands) {
            Map<UUID, Outcome<Probe>> outcomes = new HashMap<>();
            commands.forEach(command -> outcomes.put(command.id(), each.handle(command)));
            return outcomes;
        }
    }

    record Single(CommandType<Probe, Probe> type, JdbcClient jdbc) implements Handler<Probe, Probe> {

        @Override
        public Outcome<Probe> handle(Command<Probe> command) {
            Probe probe = command.payload();
            jdbc.sql("insert into effects values (?)").param(command.id()).update();
            switch (probe.behaviour()) {
                case SUCCEED -> {}
                case LOG -> LoggerFactory.getLogger(ProbePack.class).info("Told to log");
                case REJECT -> {
                    afterCommit(Single::halt);
                    return Outcome.rejected("told-to", "It was told to refuse.");
                }
                case RETURN_NULL -> {
                    return null;
                }
                case THROW -> throw new IllegalStateException("Told to throw \0 " + probe.note());
                case THROW_TWICE -> Assert.state(command.attempt() > 2, "Not yet");
                case THROW_AFTER_COMMIT ->
                    afterCommit(() -> {
                        throw new IllegalStateException(probe.note());
                    });
                case RUN_OUT_OF_MEMORY -> PlainController.runOutOfMemory();
                case SWALLOW_SQL_ERROR -> swallowSqlError();
                case HANG -> new Semaphore(0).acquireUninterruptibly();
                case HANG_IN_SQL -> run("select pg_sleep(600)");
                case HALT -> halt();
                case HALT_ONCE_BEFORE_COMMIT -> once(Single::halt);
                case HALT_ONCE_AFTER_COMMIT -> once(() -> afterCommit(Single::halt));
                case WAIT_AT_GATE -> passGate();
                case DEADLOCK -> {
                    run("select from locks where id = " + probe.note().length() + " for update");
                    passGate();
                    run("select from locks for update");
                }
            }
            return Outcome.succeeded(probe);
        }

        private void passGate() {
            run(PASS_GATE);
        }

        private void swallowSqlError() {
            try {
                run("select 1 / 0");
            } catch (DataAccessException expected) {
                // This is the fault under test.
            }
        }

        private void once(Runnable action) {
            if (jdbc.sql("select nextval('halts')").query(Long.class).single() == 1) {
                action.run();
            }
        }

        private void run(String sql) {
            jdbc.sql(sql).query(row -> {});
        }

        private static void halt() {
            Runtime.getRuntime().halt(1);
        }
    }
}
