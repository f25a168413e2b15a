package dev.onceward.schema.database;

import dev.onceward.runtime.failures.Failures;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.regex.Pattern;
import org.postgresql.util.PSQLException;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.transaction.CannotCreateTransactionException;

/** Tells the database's troubles from a command's own. */
public final class SqlFailures {
    // Lost connection, shutdown, disk full, too many connections, a read-only standby, a session ended for idling.
    private static final Pattern OUTAGE = Pattern.compile("08...|57P0.|53100|53300|25006|25P03");
    // What onceward.require_checked() raises.
    private static final Pattern UNCHECKED = Pattern.compile("OW001");
    private static final Pattern CONTENTION = Pattern.compile("40001|40P01");

    private static final Pattern LOCK_TIMEOUT = Pattern.compile("55P03");

    private SqlFailures() {}

    public static boolean isOutage(Throwable failure) {
        return hasSqlState(failure, OUTAGE)
                || isUnchecked(failure)
                || Failures.causes(failure)
                        .anyMatch(cause -> cause instanceof CannotGetJdbcConnectionException
                                || cause instanceof CannotCreateTransactionException
                                || cause instanceof SQLTransientConnectionException);
    }

    /** Whether the database has restarted or failed over, and has not been checked for lost commits yet. */
    public static boolean isUnchecked(Throwable failure) {
        return hasSqlState(failure, UNCHECKED);
    }

    /** Whether the server refused one statement and kept the session, whatever its SQL state says of connections. */
    public static boolean isStatementError(Throwable failure) {
        return Failures.causes(failure)
                .map(cause -> cause instanceof PSQLException postgres ? postgres.getServerErrorMessage() : null)
                .anyMatch(error -> error != null && "ERROR".equals(error.getSeverity()));
    }

    public static boolean isLockTimeout(Throwable failure) {
        return hasSqlState(failure, LOCK_TIMEOUT);
    }

    /** A deadlock or a serialisation failure: the same work can succeed next time. */
    public static boolean isContention(Throwable failure) {
        return hasSqlState(failure, CONTENTION);
    }

    private static boolean hasSqlState(Throwable failure, Pattern states) {
        return Failures.causes(failure)
                .anyMatch(cause -> cause instanceof SQLException sql
                        && states.matcher(String.valueOf(sql.getSQLState())).matches());
    }
}
