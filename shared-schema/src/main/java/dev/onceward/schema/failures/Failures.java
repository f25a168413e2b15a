package dev.onceward.schema.failures;

import static java.util.Objects.requireNonNull;

import dev.onceward.schema.json.StrictJson;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.transaction.CannotCreateTransactionException;

/** Tells the database's troubles from a command's own, and words both. */
public final class Failures {
    // Lost connection, shutdown, disk full, too many connections, a read-only standby, a session ended for idling.
    private static final Pattern OUTAGE = Pattern.compile("08...|57P0.|53100|53300|25006|25P03");
    // What onceward.require_checked() raises.
    private static final Pattern UNCHECKED = Pattern.compile("OW001");
    // Their messages name a topic, a group or a mechanism, which is what an operator needs.
    private static final Pattern KAFKA_REFUSAL = Pattern.compile(
            "org\\.apache\\.kafka\\.common\\.errors\\.\\w*(Authorization|Authentication|SessionTimeout)Exception");
    private static final Pattern CONTENTION = Pattern.compile("40001|40P01");
    private static final Pattern LIBRARY =
            Pattern.compile("(java|jdk|org\\.springframework|org\\.apache|tools\\.jackson)\\.");
    private static final int MAX_CAUSES = 16;
    public static final int MAX_RECORDED_LENGTH = 2_000;

    private Failures() {}

    public static boolean isOutage(Throwable failure) {
        return hasSqlState(failure, OUTAGE)
                || isUnchecked(failure)
                || causes(failure)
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
        return causes(failure)
                .map(cause -> cause instanceof PSQLException postgres ? postgres.getServerErrorMessage() : null)
                .anyMatch(error -> error != null && "ERROR".equals(error.getSeverity()));
    }

    /** A deadlock or a serialisation failure: the same work can succeed next time. */
    public static boolean isContention(Throwable failure) {
        return hasSqlState(failure, CONTENTION);
    }

    /** For a command's record, which holds its request anyway. The root cause comes first, as a long text is cut. */
    public static String forRecord(Throwable failure) {
        String text = causes(failure)
                .map(Throwable::toString)
                .reduce((outer, cause) -> cause + "; which caused " + outer)
                .orElseThrow();
        return StrictJson.storable(text, MAX_RECORDED_LENGTH);
    }

    /** For a log. It leaves out messages, in which handlers and the database repeat the values of a request. */
    public static String forLog(Throwable failure) {
        return causes(failure).map(Failures::withoutValues).collect(Collectors.joining("; caused by "));
    }

    /** For a log too: the same classes and stack frames, without the messages. */
    public static Throwable withoutMessages(Throwable failure) {
        List<Throwable> causes = causes(failure).toList();
        Throwable copy = null;
        for (int i = causes.size() - 1; i >= 0; i--) {
            copy = new MessageLeftOut(causes.get(i), copy);
        }
        return requireNonNull(copy);
    }

    private static final class MessageLeftOut extends RuntimeException {
        MessageLeftOut(Throwable real, @Nullable Throwable cause) {
            super(name(real), cause);
            setStackTrace(real.getStackTrace());
        }
    }

    private static String name(Throwable cause) {
        String name = cause.getClass().getName();
        if (cause instanceof SQLException sql) {
            boolean isAboutTheServer = isUnchecked(sql) || (isOutage(sql) && !isStatementError(sql));
            return name + " [" + sql.getSQLState() + "]" + (isAboutTheServer ? " " + sql.getMessage() : "");
        }
        return KAFKA_REFUSAL.matcher(name).matches() ? cause.toString() : name;
    }

    private static String withoutValues(Throwable cause) {
        String name = name(cause);
        if (cause instanceof SQLException) {
            return name;
        }
        return Arrays.stream(cause.getStackTrace())
                .filter(frame -> !LIBRARY.matcher(frame.getClassName()).lookingAt())
                .findFirst()
                .map(frame -> name + " at " + frame)
                .orElse(name);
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
