package dev.onceward.engine.transaction;

import dev.onceward.runtime.background.OutageLog;
import dev.onceward.runtime.background.Threads;
import dev.onceward.runtime.failures.Failures;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.SqlFailures;
import java.time.Duration;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;

/** Repeats a statement until the database has taken it, so that no delivery is skipped in an outage. */
public final class RetryingDatabase {
    // Short, as every worker stands still meanwhile.
    private static final Duration PAUSE_IN_OUTAGE = Duration.ofMillis(250);
    // Such as a missing grant, which takes a person to mend.
    private static final Duration PAUSE_AFTER_OTHER_FAILURE = Duration.ofSeconds(2);

    private final Database database;
    private final OutageLog outages = new OutageLog("database");

    public RetryingDatabase(Database database) {
        this.database = database;
    }

    /** The statement must do no harm if it runs twice. */
    public <T> T untilDone(Supplier<T> statement) {
        while (true) {
            try {
                T result = statement.get();
                outages.worked();
                return result;
            } catch (DataAccessException e) {
                outages.failed(Failures.forLog(e));
                Threads.pause(SqlFailures.isOutage(e) ? PAUSE_IN_OUTAGE : PAUSE_AFTER_OTHER_FAILURE);
            }
        }
    }

    void awaitRecovery() {
        untilDone(database::now);
    }
}
