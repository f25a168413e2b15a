package dev.onceward.schema.database;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Remembers and logs that one of our statements fails in a way that no retry will mend, such as for a missing grant. */
final class StatementFaults {
    private static final Logger log = LoggerFactory.getLogger(StatementFaults.class);
    // Longer than the pause of any worker that repeats a statement.
    private static final long MEMORY_NANOS = SECONDS.toNanos(10);
    // Connections, the state of a transaction, conflicts, resources, locks, time limits, and our own check.
    private static final Pattern PASSING = Pattern.compile("(08|25|40|53|55|57|OW)...");
    private static final String DATA_EXCEPTION = "22";

    private final Map<String, Long> lastFailures = new ConcurrentHashMap<>();

    void note(String sql, SQLException failure) {
        String state = failure.getSQLState();
        if (state == null || PASSING.matcher(state).matches()) {
            return;
        }
        Long before = lastFailures.put(sql, System.nanoTime());
        if (before == null || !isRecent(before)) {
            log.error(
                    "One of Onceward's statements fails with {}: {}",
                    reason(state, failure),
                    sql.replaceAll("\\s+", " "));
        }
    }

    boolean isRecent() {
        return lastFailures.values().stream().anyMatch(StatementFaults::isRecent);
    }

    private static boolean isRecent(long time) {
        return System.nanoTime() - time < MEMORY_NANOS;
    }

    // The server's main message names the table. Only that of a data exception can quote a value.
    private static String reason(String state, SQLException failure) {
        ServerErrorMessage server = failure instanceof PSQLException postgres ? postgres.getServerErrorMessage() : null;
        return server == null || state.startsWith(DATA_EXCEPTION) ? state : state + " (" + server.getMessage() + ")";
    }
}
