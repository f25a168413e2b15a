package dev.onceward.handler;

/**
 * Onceward cannot answer now, as when the database is down or the tenant's backlog is full. The call may have taken
 * effect, so repeat it with the same key. If it had joined a transaction, roll that back and repeat all of it.
 */
public final class RetryLaterException extends RuntimeException {
    public RetryLaterException(String why, Throwable cause) {
        super(why + " Retry with the same key.", cause);
    }
}
