package dev.onceward.engine;

import static java.util.Objects.requireNonNull;

import dev.onceward.engine.TransactionFailure.Fault;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.DatabaseHealth;
import dev.onceward.schema.failures.Failures;
import dev.onceward.schema.failures.OutOfMemoryExit;
import dev.onceward.schema.failures.OwnStatementException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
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
final class Transactions {
    private static final Logger log = LoggerFactory.getLogger(Transactions.class);

    // A server that is inside a statement, or cut off from us, keeps the claims long after we have hung up. Then the
    // commands beside a bad one would be skipped as locked, and come back in the same bad company.
    // A session that may have our commit is spared. Ending one that waits for a synchronous standby ends only the wait,
    // and shows a commit that a failover would lose.
    private static final String END_ON_SERVER = """
            select case when not ? or (state = 'active' and query <> 'COMMIT') then pg_terminate_backend(pid, 2000) end,
                   wait_event is not distinct from 'SyncRep' as waits_for_standby
            from pg_stat_activity where backend_xid = ?::xid and usename = current_user
            """;

    private final PlatformTransactionManager manager;
    private final HandlerThreads threads;
    private final Database database;
    private final DatabaseHealth health;
    private final PatientDatabase patient;

    Transactions(
            PlatformTransactionManager manager, HandlerThreads threads, Database database, PatientDatabase patient) {
        this.manager = manager;
        this.threads = threads;
        this.database = database;
        health = new DatabaseHealth(database);
        this.patient = patient;
    }

    /** Returns after the commit. If the database is down, it throws only once the database is back. */
    <T> T run(Duration timeLimit, TypeMeters meters, Function<Transaction, T> work) throws TransactionFailure {
        var transaction = new Transaction(timeLimit);
        try {
            return threads.run(
                    () -> execute(transaction, meters, work), transaction::nanosLeft, transaction::closeConnection);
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
        if (!transaction.hasHandlerStarted() || Failures.isUnchecked(cause)) {
            return Fault.ELSEWHERE;
        }
        if (Failures.isContention(cause)) {
            return Fault.UNCLEAR;
        }
        boolean looksLikeOutage = Failures.isOutage(cause);
        if ((looksLikeOutage || transaction.mayHaveLostConnection() || cause instanceof OwnStatementException)
                && !health.isUsable()) {
            return Fault.ELSEWHERE;
        }
        return looksLikeOutage && transaction.mayHaveLostConnection() && !Failures.isStatementError(cause)
                ? Fault.UNCLEAR
                : Fault.COMMAND;
    }

    // Not by a TransactionTemplate: when a rollback fails, that logs the handler's exception and throws another.
    private <T> T execute(Transaction transaction, TypeMeters meters, Function<Transaction, T> work) {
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
        patient.awaitRecovery();
        try {
            return transaction.serverId().stream()
                    .flatMap(id -> database
                            .query(
                                    END_ON_SERVER,
                                    row -> row.getBoolean("waits_for_standby"),
                                    transaction.isCommitting(),
                                    id)
                            .stream())
                    .anyMatch(waits -> waits);
        } catch (DataAccessException expected) {
            return false; // The server's own time limits end it a little later.
        }
    }
}
