package dev.onceward.engine.transaction;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.TimeoutException;

/** A transaction that did not commit, or whose commit went unanswered. */
public final class TransactionFailure extends Exception {
    /** Whose it was. */
    public enum Fault {
        /** It costs an attempt. */
        COMMAND,
        /** A deadlock or a lost connection. It is free, unless it keeps happening to the same command. */
        UNCLEAR,
        /** An outage, which is always free. */
        ELSEWHERE
    }

    private final Fault fault;

    public TransactionFailure(Throwable cause, Fault fault) {
        super(null, cause, false, false);
        this.fault = fault;
    }

    public Fault fault() {
        return fault;
    }

    public boolean isTimeout() {
        return reason() instanceof TimeoutException;
    }

    public Throwable reason() {
        return requireNonNull(getCause());
    }
}
