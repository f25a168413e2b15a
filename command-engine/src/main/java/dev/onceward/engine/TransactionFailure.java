package dev.onceward.engine;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.TimeoutException;

/** A transaction that did not commit, or whose commit went unanswered. */
final class TransactionFailure extends Exception {
    private final boolean costsAttempt;

    TransactionFailure(Throwable cause, boolean costsAttempt) {
        super(null, cause, false, false);
        this.costsAttempt = costsAttempt;
    }

    /** False for an outage or a deadlock, which is not the command's fault. */
    boolean costsAttempt() {
        return costsAttempt;
    }

    boolean isTimeout() {
        return reason() instanceof TimeoutException;
    }

    Throwable reason() {
        return requireNonNull(getCause());
    }
}
