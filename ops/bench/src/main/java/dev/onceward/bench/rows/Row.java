package dev.onceward.bench.rows;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** What can be measured, in the order in which it runs. */
public enum Row {
    ORDERS,
    STORAGE,
    STEADY,
    FEW,
    SINGLE,
    POLLING,
    ACCEPT,
    RETRY,
    STATUS,
    DRAIN,
    REPLAY,
    STORED,
    CALLERS,
    STORM,
    LARGE,
    PLAIN,
    CONTROLLER,
    MEMORY,
    SUBMIT,
    CLIENT,
    REPLAY_COMMAND,
    STARTUP,
    SHIELD,
    RECOVERY,
    BACKLOG,
    FAILING,
    PROVIDER;

    /** The table of targets. */
    public static Set<Row> targets() {
        return EnumSet.range(ORDERS, MEMORY);
    }

    /** As it is typed. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
