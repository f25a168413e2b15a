package dev.onceward.systemtests.pack;

/** What a probe's handler does after it has written its effect. */
public enum Behaviour {
    SUCCEED,
    LOG,
    REJECT,
    THROW,
    THROW_TWICE,
    THROW_AFTER_COMMIT,
    RETURN_NULL,
    SWALLOW_SQL_ERROR,
    /** Ignores its interrupt. */
    HANG,
    HANG_IN_SQL,
    RUN_OUT_OF_MEMORY,
    HALT,
    HALT_ONCE_BEFORE_COMMIT,
    HALT_ONCE_AFTER_COMMIT,
    /** Waits while a test holds the gate. */
    WAIT_AT_GATE,
    /** Locks two rows, in an order that depends on its note, with the gate between them. */
    DEADLOCK;

    public String json() {
        return json("");
    }

    public String json(String note) {
        return "{\"behaviour\":\"" + this + "\",\"note\":\"" + note + "\"}";
    }
}
