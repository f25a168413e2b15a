package dev.onceward.systemtests.pack;

import java.util.UUID;

/** Where an external command goes wrong. A test asks for one by starting the command's key with its name. */
public enum Sabotage {
    /** These wait until three commands have come as far, then end the process, once. */
    HALT_IN_PREPARE,
    HALT_AFTER_PREPARE,
    HALT_BEFORE_CALL,
    HALT_AFTER_CALL,
    HALT_IN_SETTLE,
    HALT_AFTER_SETTLE,
    /** These wait while a test holds the gate, deaf to interrupts. */
    GATE_IN_PREPARE,
    GATE_AFTER_PREPARE,
    GATE_BEFORE_CALL;

    public String newKey() {
        return this + " " + UUID.randomUUID();
    }
}
