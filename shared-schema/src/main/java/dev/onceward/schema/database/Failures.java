package dev.onceward.schema.database;

import dev.onceward.schema.json.StrictJson;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.transaction.CannotCreateTransactionException;
import org.springframework.transaction.TransactionSystemException;

/** Tells the database's troubles from a command's own, and words both. */
public final class Failures {
    // Lost connection, shutdown, disk full, too many connections, a read-only standby, a session ended for idling.
    private static final Pattern OUTAGE = Pattern.compile("08...|57P0.|53100|53300|25006|25P03");
    private static final Pattern CONTENTION = Pattern.compile("40001|40P01");
    private static final Pattern LIBRARY =
            Pattern.compile("(java|jdk|org\\.springframework|org\\.apache|tools\\.jackson)\\.");
    private static final int MAX_CAUSES = 16;
    public static final int MAX_RECORDED_LENGTH = 2_000;

    private Failures() {}

    public static boolean isOutage(Throwable failure) {
        return hasSqlState(failure, OUTAGE)
                || causes(failure)
                        .anyMatch(cause -> cause instanceof CannotGetJdbcConnectionException
                                || cause instanceof CannotCreateTransactionException
                                || cause instanceof SQLTransientConnectionException
                                || isFailedRollback(cause));
    }

    /** A deadlock or a serialisation failure: the same work can succeed next time. */
    public static boolean isContention(Throwable failure) {
        return hasSqlState(failure, CONTENTION);
    }

    /** For a command's record, which holds its request anyway. */
    public static String forRecord(Throwable failure) {
        String text = causes(failure).map(Throwable::toString).collect(Collectors.joining("; caused by "));
        return StrictJson.storable(text, MAX_RECORDED_LENGTH);
    }

    /** For a log. It leaves out messages, in which handlers and the database repeat the values of a request. */
    public static String forLog(Throwable failure) {
        return causes(failure).map(Failures::withoutValues).collect(Collectors.joining("; caused by "));
    }

    private static String withoutValues(Throwable cause) {
        String name = cause.getClass().getName();
        if (cause instanceof SQLException sql) {
            return name + " [" + sql.getSQLState() + "]" + (isOutage(sql) ? " " + sql.getMessage() : "");
        }
        return Arrays.stream(cause.getStackTrace())
                .filter(frame -> !LIBRARY.matcher(frame.getClassName()).lookingAt())
                .findFirst()
                .map(frame -> name + " at " + frame)
                .orElse(name);
    }

    private static boolean isFailedRollback(Throwable cause) {
        return cause instanceof TransactionSystemException system && system.getApplicationException() != null;
    }

    private static boolean hasSqlState(Throwable failure, Pattern states) {
        return causes(failure)
                .anyMatch(cause -> cause instanceof SQLException sql
                        && states.matcher(String.valueOf(sql.getSQLState())).matches());
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES);
    }
}
