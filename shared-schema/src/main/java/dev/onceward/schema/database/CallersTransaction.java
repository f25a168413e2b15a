package dev.onceward.schema.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.datasource.SimpleConnectionHandle;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The Spring transaction that the application has open on this thread, on our data source. */
public final class CallersTransaction implements TransactionSynchronization {
    private static final Logger log = LoggerFactory.getLogger(CallersTransaction.class);

    private final DataSource dataSource;
    private final Connection connection;
    private final List<UUID> recorded = new ArrayList<>();
    private final Consumer<List<UUID>> committed;

    private boolean sawCommitEnd;
    private boolean recordedAfterCommit;
    private volatile boolean open = true;
    private volatile boolean rolledBack;

    private CallersTransaction(DataSource dataSource, Consumer<List<UUID>> committed) {
        this.dataSource = dataSource;
        this.committed = committed;
        connection = DataSourceUtils.getConnection(dataSource);
        DataSourceUtils.releaseConnection(connection, dataSource);
    }

    /** Whether the thread is in any transaction, on any resource. */
    public static boolean isAnyActive() {
        return TransactionSynchronizationManager.isActualTransactionActive();
    }

    /** Whether the thread is in one on this data source, or in the hooks that follow it. */
    public static boolean isActiveOn(DataSource dataSource) {
        if (!isAnyActive()
                || !(TransactionSynchronizationManager.getResource(dataSource) instanceof ConnectionHolder holder)) {
            return false;
        }
        // JPA binds a handle of its own. A plain one is also bound by a JdbcTemplate inside another data source's
        // transaction, and only a transaction manager can tell that from a transaction's.
        return !(holder.getConnectionHandle() instanceof SimpleConnectionHandle)
                || new Probe(dataSource).findsTransaction();
    }

    /** Whether the thread's transaction is over, and its listeners are running. */
    public static boolean isCompleted() {
        return !TransactionSynchronizationManager.isSynchronizationActive();
    }

    /**
     * The same object for all calls in one transaction.
     *
     * @param committed gets the ids that were {@linkplain #noteRecorded noted}, after the commit
     */
    public static CallersTransaction join(DataSource dataSource, Consumer<List<UUID>> committed) {
        if (isCompleted()) {
            return new CallersTransaction(dataSource, committed);
        }
        return TransactionSynchronizationManager.getSynchronizations().stream()
                .flatMap(hook -> hook instanceof CallersTransaction ours && ours.dataSource.equals(dataSource)
                        ? Stream.of(ours)
                        : Stream.empty())
                .findAny()
                .orElseGet(() -> {
                    var joined = new CallersTransaction(dataSource, committed);
                    TransactionSynchronizationManager.registerSynchronization(joined);
                    return joined;
                });
    }

    public boolean isOpen() {
        return open;
    }

    public boolean isRolledBack() {
        return rolledBack;
    }

    /** Keeps the first ids only, so that a large transaction takes no memory. */
    public void noteRecorded(UUID id, int limit) {
        recordedAfterCommit = sawCommitEnd;
        if (recorded.size() < limit) {
            recorded.add(id);
        }
    }

    /** Runs statements. In a listener that follows the transaction, it commits them, as nobody else would. */
    public <T> T run(Supplier<T> statements) {
        if (!isCompleted()) {
            return statements.get();
        }
        open = false;
        try {
            T result = statements.get();
            commit();
            committed.accept(recorded);
            return result;
        } catch (RuntimeException e) {
            rollBack();
            throw e;
        }
    }

    /** First, so that the application's own hooks find the transaction closed. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public void afterCommit() {
        sawCommitEnd = true;
        open = false;
    }

    @Override
    public void afterCompletion(int status) {
        open = false;
        rolledBack = status == STATUS_ROLLED_BACK;
        if (status != STATUS_COMMITTED) {
            return;
        }
        if (!sawCommitEnd || recordedAfterCommit) {
            commit(); // An after-commit hook has submitted. Spring shows it the transaction as if that were still open.
        }
        committed.accept(recorded);
    }

    private void commit() {
        try {
            connection.commit();
        } catch (SQLException e) {
            throw new OwnStatementException(e);
        }
    }

    private void rollBack() {
        try {
            connection.rollback();
        } catch (SQLException e) {
            log.debug("The connection is gone, and its transaction with it", e);
        }
    }

    private static final class Probe extends DataSourceTransactionManager {
        Probe(DataSource dataSource) {
            super(dataSource);
        }

        boolean findsTransaction() {
            return isExistingTransaction(doGetTransaction());
        }
    }
}
