package dev.onceward.engine;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.onceward.schema.background.Threads;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Failures;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.Assert;

/** Runs transactions on threads of their own, so that one that hangs can be taken away from its handler. */
final class Transactions implements AutoCloseable {
    private static final int MAX_STUCK_THREADS = 200;
    private static final Duration TIME_TO_CLAIM = Duration.ofSeconds(10);

    /** A transaction that is under way. */
    static final class Transaction {
        private final Duration timeLimit;
        private volatile long deadline = System.nanoTime() + TIME_TO_CLAIM.toNanos();
        private volatile boolean handlerStarted;
        private volatile @Nullable Connection connection;
        private boolean rollBack;

        private Transaction(Duration timeLimit) {
            this.timeLimit = timeLimit;
        }

        /** Starts the time limit. From here on, a failure may be the command's fault. */
        void handlerStarts() {
            deadline = System.nanoTime() + timeLimit.toNanos();
            handlerStarted = true;
        }

        void rollBackAtEnd() {
            rollBack = true;
        }
    }

    private final TransactionTemplate template;
    private final Database database;
    private final PatientDatabase patient;
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("handler"));
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicInteger awaited = new AtomicInteger();

    Transactions(PlatformTransactionManager manager, Database database, PatientDatabase patient) {
        template = new TransactionTemplate(manager);
        this.database = database;
        this.patient = patient;
    }

    /** Returns after the commit. If the database is down, it throws only once the database is back. */
    <T> T run(Duration timeLimit, Function<Transaction, T> work) throws TransactionFailure {
        var transaction = new Transaction(timeLimit);
        awaited.incrementAndGet();
        Future<T> result = threads.submit(() -> execute(transaction, work));
        try {
            return awaitDeadline(result, transaction);
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            if (!transaction.handlerStarted || Failures.isOutage(cause)) {
                patient.awaitRecovery();
                throw new TransactionFailure(cause, false);
            }
            throw new TransactionFailure(cause, !Failures.isContention(cause));
        } catch (TimeoutException e) {
            takeAway(transaction, result);
            boolean atFault = transaction.handlerStarted && database.isReachable();
            patient.awaitRecovery();
            throw new TransactionFailure(new TimeoutException("No outcome within " + timeLimit), atFault);
        } catch (InterruptedException e) {
            takeAway(transaction, result);
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The engine has stopped", e);
        } finally {
            awaited.decrementAndGet();
        }
    }

    boolean isLive() {
        return running.get() - awaited.get() < MAX_STUCK_THREADS;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private <T> T execute(Transaction transaction, Function<Transaction, T> work) {
        running.incrementAndGet();
        try {
            return requireNonNull(template.execute(status -> {
                Assert.state(
                        TransactionSynchronizationManager.hasResource(database.dataSource()),
                        "The transaction manager must manage the data source that holds Onceward's tables");
                transaction.connection = DataSourceUtils.getConnection(database.dataSource());
                T result = work.apply(transaction);
                if (transaction.rollBack) {
                    status.setRollbackOnly();
                }
                return result;
            }));
        } finally {
            running.decrementAndGet();
        }
    }

    private static <T> T awaitDeadline(Future<T> result, Transaction transaction)
            throws ExecutionException, TimeoutException, InterruptedException {
        while (true) {
            try {
                long left = transaction.deadline - System.nanoTime();
                return result.get(Math.min(left, transaction.timeLimit.toNanos()), NANOSECONDS);
            } catch (TimeoutException e) {
                if (transaction.deadline - System.nanoTime() <= 0) {
                    throw e;
                }
            }
        }
    }

    // The connection goes first: a handler that is woken by the interrupt must find nothing to commit.
    private static void takeAway(Transaction transaction, Future<?> result) {
        try (Connection connection = transaction.connection) {
            if (connection != null) {
                connection.abort(Runnable::run);
            }
        } catch (SQLException expected) {
            // Closing tells the pool that the connection is dead, by failing to roll it back.
        }
        result.cancel(true);
    }
}
