package dev.onceward.engine;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.TimeoutException;

/** A transaction that did not commit, or whose commit went unanswered. */
final class TransactionFailure extends Exception {
    /** Whose it was. */
    enum Fault {
        /** It costs an attempt. */
        COMMAND,
        /** A deadlock or a lost connection. It is free, unless it keeps happening to the same command. */
        UNCLEAR,
        /** An outage, which is always free. */
        ELSEWHERE
    }

    private final Fault fault;

    TransactionFailure(Throwable cause, Fault fault) {
        super(null, cause, false, false);
        this.fault = fault;
    }

    Fault fault() {
        return fault;
    }

    boolean isTimeout() {
        return reason() instanceof TimeoutException;
    }

    Throwable reason() {
        return requireNonNull(getCause());
    }
}
