package dev.onceward.engine;

import static java.util.Objects.requireNonNull;

import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Failures;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.Assert;

/** Runs a handler's transaction under its time limit, and says whose fault a failure was. */
final class Transactions {

    // A server that is inside a statement, or cut off from us, keeps the claims long after we have hung up. Then the
    // commands beside a bad one would be skipped as locked, and come back in the same bad company.
    private static final String END_ON_SERVER =
            "select pg_terminate_backend(pid, 2000) from pg_stat_activity where backend_xid = ?::xid and usename = current_user";

    private final TransactionTemplate template;
    private final HandlerThreads threads;
    private final Database database;
    private final PatientDatabase patient;

    Transactions(
            PlatformTransactionManager manager, HandlerThreads threads, Database database, PatientDatabase patient) {
        template = new TransactionTemplate(manager);
        this.threads = threads;
        this.database = database;
        this.patient = patient;
    }

    /** Returns after the commit. If the database is down, it throws only once the database is back. */
    <T> T run(Duration timeLimit, Function<Transaction, T> work) throws TransactionFailure {
        var transaction = new Transaction(timeLimit);
        try {
            return threads.run(() -> execute(transaction, work), transaction::nanosLeft, transaction::closeConnection);
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            if (!transaction.hasHandlerStarted() || Failures.isOutage(cause)) {
                awaitEnd(transaction);
                throw new TransactionFailure(cause, false);
            }
            throw new TransactionFailure(cause, !Failures.isContention(cause));
        } catch (TimeoutException e) {
            boolean atFault = transaction.hasHandlerStarted() && database.isReachable();
            awaitEnd(transaction);
            throw new TransactionFailure(new TimeoutException("No outcome within " + timeLimit), atFault);
        }
    }

    private <T> T execute(Transaction transaction, Function<Transaction, T> work) {
        return requireNonNull(template.execute(status -> {
            Assert.state(
                    TransactionSynchronizationManager.hasResource(database.dataSource()),
                    "The transaction manager must manage the data source that holds Onceward's tables");
            transaction.runsOn(DataSourceUtils.getConnection(database.dataSource()));
            T result = work.apply(transaction);
            if (transaction.isToRollBack()) {
                status.setRollbackOnly();
            }
            return result;
        }));
    }

    private void awaitEnd(Transaction transaction) {
        patient.awaitRecovery();
        try {
            transaction.serverId().ifPresent(id -> database.change(END_ON_SERVER, id));
        } catch (DataAccessException expected) {
            // The server's own time limits end it a little later.
        }
    }
}
