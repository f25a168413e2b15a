package dev.onceward.intake;

import dev.onceward.intake.records.QuotaExceededException;
import dev.onceward.schema.database.SqlFailures;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import org.springframework.dao.DataAccessException;

/** Words the failures after which the same request can succeed. */
public final class Unavailability {
    private Unavailability() {}

    /** A sentence for the caller. Nothing for any other failure. */
    public static Optional<String> reasonFor(Throwable failure) {
        if (failure instanceof QuotaExceededException) {
            return Optional.of("Your tenant has too many unfinished commands.");
        }
        if (failure instanceof RejectedExecutionException) {
            return Optional.of("The service is at its limit.");
        }
        if (SqlFailures.isUnchecked(failure)) {
            return Optional.of("The database has restarted or failed over, and is being checked for lost commits.");
        }
        if (SqlFailures.isLockTimeout(failure) || SqlFailures.isContention(failure)) {
            return Optional.of("Another transaction is using this key.");
        }
        if (failure instanceof TimeoutException) {
            return Optional.of("The database did not answer in time, or an open transaction is using this key.");
        }
        return failure instanceof DataAccessException
                ? Optional.of("The database did not answer in time, or takes no writes.")
                : Optional.empty();
    }
}
