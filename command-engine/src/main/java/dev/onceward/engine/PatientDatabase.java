package dev.onceward.engine;

import dev.onceward.schema.background.OutageLog;
import dev.onceward.schema.background.Threads;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.failures.Failures;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** Repeats a statement until the database has taken it, so that no delivery is skipped in an outage. */
final class PatientDatabase {

    private static final Duration PAUSE = Duration.ofMillis(250);

    // Such as a missing grant, which takes a person to mend.
    private static final Duration PAUSE_AFTER_OTHER_FAILURE = Duration.ofSeconds(2);

    private final Database database;
    private final OutageLog outages = new OutageLog("database");

    PatientDatabase(Database database) {
        this.database = database;
    }

    /** The statement must do no harm if it runs twice. */
    <T> List<T> query(String sql, Database.RowReader<T> reader, @Nullable Object... parameters) {
        while (true) {
            try {
                List<T> rows = database.query(sql, reader, parameters);
                outages.worked();
                return rows;
            } catch (DataAccessException e) {
                outages.failed(Failures.forLog(e));
                Threads.pause(Failures.isOutage(e) ? PAUSE : PAUSE_AFTER_OTHER_FAILURE);
            }
        }
    }

    void awaitRecovery() {
        query("select 1", row -> true);
    }
}
