package dev.onceward.systemtests.pack;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.ExternalHandler;
import dev.onceward.handler.Outcome;
import dev.onceward.handler.Provider;
import dev.onceward.handler.Report;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.Assert;

/** One of the insurance pack's own handlers, with the faults that a command's key asks for. */
record Sabotaged<P, A, R>(ExternalHandler<P, A, R> real, JdbcClient jdbc) implements ExternalHandler<P, A, R> {
    private static final CyclicBarrier ONE_OF_EACH_KIND =
            new CyclicBarrier(3, () -> Runtime.getRuntime().halt(1));

    @Override
    public CommandType<P, R> type() {
        return real.type();
    }

    @Override
    public Provider<A> provider() {
        return real.provider();
    }

    @Override
    public Optional<Outcome<R>> prepare(Command<P> command) {
        Optional<Outcome<R>> rejection = real.prepare(command);
        strike(command, Sabotage.HALT_IN_PREPARE, Sabotage.GATE_IN_PREPARE);
        ProbePack.afterCommit(() -> strike(command, Sabotage.HALT_AFTER_PREPARE, Sabotage.GATE_AFTER_PREPARE));
        return rejection;
    }

    @Override
    public Report<A> call(Command<P> command) {
        Assert.state(!TransactionSynchronizationManager.isActualTransactionActive(), "A call must have no transaction");
        strike(command, Sabotage.HALT_BEFORE_CALL, Sabotage.GATE_BEFORE_CALL);
        Report<A> report = real.call(command);
        strike(command, Sabotage.HALT_AFTER_CALL);
        return report;
    }

    @Override
    public Report<A> lookUp(Command<P> command) {
        return real.lookUp(command);
    }

    @Override
    public Outcome<R> settle(Command<P> command, Outcome<A> outcome) {
        Outcome<R> settled = real.settle(command, outcome);
        strike(command, Sabotage.HALT_IN_SETTLE);
        ProbePack.afterCommit(() -> strike(command, Sabotage.HALT_AFTER_SETTLE));
        return settled;
    }

    private void strike(Command<P> command, Sabotage... here) {
        if (Arrays.stream(here).noneMatch(sabotage -> command.key().startsWith(sabotage + " "))) {
            return;
        }
        if (command.key().startsWith("GATE")) {
            jdbc.sql(ProbePack.PASS_GATE).query(row -> {});
            Thread.interrupted();
            return;
        }
        try {
            if (new File(System.getProperty("java.io.tmpdir"), command.id().toString()).createNewFile()) {
                ONE_OF_EACH_KIND.await();
            }
        } catch (IOException | InterruptedException | BrokenBarrierException e) {
            throw new IllegalStateException(e);
        }
    }
}
