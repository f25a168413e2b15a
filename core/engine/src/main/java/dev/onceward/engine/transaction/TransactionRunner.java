package dev.onceward.engine.transaction;

import static java.util.Objects.requireNonNull;

import dev.onceward.engine.transaction.TransactionFailure.Fault;
import dev.onceward.handler.Caller;
import dev.onceward.runtime.failures.Failures;
import dev.onceward.runtime.failures.OutOfMemoryExit;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.DatabaseHealth;
import dev.onceward.schema.database.OwnStatementException;
import dev.onceward.schema.database.SqlFailures;
import dev.onceward.schema.store.ClaimStore;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.Assert;

/** Runs a handler's transaction under its time limit, and says whose fault a failure was. */
public final class TransactionRunner {
    private static final Logger log = LoggerFactory.getLogger(TransactionRunner.class);

    private final PlatformTransactionManager manager;
    private final HandlerThreads threads;
    private final CallerBoundary boundary;
    private final Database database;
    private final ClaimStore claims;
    private final DatabaseHealth health;
    private final RetryingDatabase retrying;

    public TransactionRunner(
            PlatformTransactionManager manager,
            HandlerThreads threads,
            CallerBoundary boundary,
            Database database,
            RetryingDatabase retrying) {
        this.manager = manager;
        this.threads = threads;
        this.boundary = boundary;
        this.database = database;
        claims = new ClaimStore(database);
        health = new DatabaseHealth(database);
        this.retrying = retrying;
    }

    /** Returns after the commit. If the database is down, it throws only once the database is back. */
    <T> T run(@Nullable Caller caller, Duration timeLimit, TypeMeters meters, Function<Transaction, T> work)
            throws TransactionFailure {
        var transaction = new Transaction(timeLimit);
        try {
            return threads.run(
                    () -> boundary.run(caller, () -> execute(transaction, meters, work)),
                    transaction::nanosLeft,
                    transaction::closeConnection);
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            Fault fault = faultOf(cause, transaction);
            if (fault == Fault.ELSEWHERE || transaction.mayHaveLostConnection()) {
                awaitEnd(transaction);
            }
            throw new TransactionFailure(cause, fault);
        } catch (TimeoutException e) {
            var cause = new TimeoutException("No outcome within " + timeLimit);
            if (transaction.hasCommitted()) {
                noteFailedHook(cause, meters);
            }
            boolean mayBeAtFault =
                    transaction.hasHandlerStarted() && !transaction.hasCommitted() && health.isWritable();
            boolean waitsForStandby = awaitEnd(transaction);
            throw new TransactionFailure(cause, mayBeAtFault && !waitsForStandby ? Fault.COMMAND : Fault.ELSEWHERE);
        }
    }

    // An SQL state alone does not tell: a handler gets the same ones from a second data source, or through dblink.
    private Fault faultOf(Throwable cause, Transaction transaction) {
        if (cause instanceof CallerBoundary.NotEntered) {
            return health.isUsable() ? Fault.COMMAND : Fault.ELSEWHERE;
        }
        if (!transaction.hasHandlerStarted() || SqlFailures.isUnchecked(cause)) {
            return Fault.ELSEWHERE;
        }
        if (SqlFailures.isContention(cause)) {
            return Fault.UNCLEAR;
        }
        boolean looksLikeOutage = SqlFailures.isOutage(cause);
        if ((looksLikeOutage || transaction.mayHaveLostConnection() || cause instanceof OwnStatementException)
                && !health.isUsable()) {
            return Fault.ELSEWHERE;
        }
        return looksLikeOutage && transaction.mayHaveLostConnection() && !SqlFailures.isStatementError(cause)
                ? Fault.UNCLEAR
                : Fault.COMMAND;
    }

    // Not by a TransactionTemplate: when a rollback fails, that logs the handler's exception and throws another.
    private <T> T execute(Transaction transaction, TypeMeters meters, Function<Transaction, T> work) {
        if (TransactionSynchronizationManager.isActualTransactionActive()) {
            // Ours would join it, and an external call would start before its lease had committed.
            throw new CallerBoundary.NotEntered(
                    new IllegalStateException("It must not open a transaction around its work"));
        }
        TransactionStatus status = manager.getTransaction(TransactionDefinition.withDefaults());
        T result;
        try {
            Assert.state(
                    TransactionSynchronizationManager.hasResource(database.dataSource()),
                    "The transaction manager must manage the data source that holds Onceward's tables");
            TransactionSynchronizationManager.registerSynchronization(transaction);
            transaction.runsOn(DataSourceUtils.getConnection(database.dataSource()));
            result = work.apply(transaction);
        } catch (Throwable failure) {
            rollBack(status, transaction);
            throw failure;
        }
        if (transaction.isToRollBack()) {
            rollBack(status, transaction);
        } else {
            commit(status, transaction, meters);
        }
        return result;
    }

    private void rollBack(TransactionStatus status, Transaction transaction) {
        try {
            manager.rollback(status);
        } catch (RuntimeException connectionIsGone) {
            transaction.rollbackFailed();
        }
    }

    private void commit(TransactionStatus status, Transaction transaction, TypeMeters meters) {
        transaction.commitStarts();
        try {
            manager.commit(status);
        } catch (RuntimeException | Error e) {
            if (!transaction.hasCommitted()) {
                throw e;
            }
            OutOfMemoryExit.exitIfCauseOf(e);
            noteFailedHook(e, meters);
        }
    }

    private static void noteFailedHook(Throwable failure, TypeMeters meters) {
        log.error(
                "An after-commit hook of {} failed. Its transaction stays committed",
                meters.type(),
                Failures.withoutMessages(failure));
        meters.hookFailed();
    }

    /** Returns whether its commit is waiting for a synchronous standby. */
    private boolean awaitEnd(Transaction transaction) {
        retrying.awaitRecovery();
        try {
            return transaction.serverId().stream()
                    .anyMatch(id -> claims.releaseAbandoned(id, transaction.isCommitting()));
        } catch (DataAccessException expected) {
            return false; // The server's own time limits end it a little later.
        }
    }
}
