package dev.onceward.schema.database;

import java.sql.Connection;
import java.sql.SQLException;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Our use of a connection of the application's pool. Closing this undoes our settings, and leaves the connection open. */
public final class BorrowedConnection implements AutoCloseable {
    private final Connection connection;
    private final int usualTimeout;
    private final boolean usualAutoCommit;

    /** @param timeoutMillis for each answer of the server; 0 for none */
    public BorrowedConnection(Connection connection, int timeoutMillis) throws SQLException {
        this.connection = connection;
        usualTimeout = connection.getNetworkTimeout();
        usualAutoCommit = connection.getAutoCommit();
        connection.setNetworkTimeout(Runnable::run, timeoutMillis);
    }

    public void autoCommit(boolean on) throws SQLException {
        connection.setAutoCommit(on);
    }

    void commit() throws SQLException {
        if (!connection.getAutoCommit()) {
            connection.commit();
        }
    }

    @Override
    public void close() throws SQLException {
        if (connection.isClosed()) {
            return;
        }
        if (!connection.getAutoCommit() && !TransactionSynchronizationManager.isActualTransactionActive()) {
            connection.rollback(); // What a failure left open. After a commit it sends nothing.
        }
        if (connection.getAutoCommit() != usualAutoCommit) {
            connection.setAutoCommit(usualAutoCommit);
        }
        connection.setNetworkTimeout(Runnable::run, usualTimeout);
    }
}
