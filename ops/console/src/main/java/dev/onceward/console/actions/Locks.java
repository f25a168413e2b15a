package dev.onceward.console.actions;

import dev.onceward.schema.database.Database;
import java.time.Duration;
import java.util.UUID;

/** Keeps processors and other operators off a command between a look at it and a change. */
final class Locks {
    // A console that freezes must not hold a processor up.
    private static final Duration MAX_PAUSE = Duration.ofSeconds(5);
    // Processors lock the unfinished row. A command that has ended has only the other.
    private static final String RECORD = "select from onceward.commands where id = ? for no key update";
    private static final String PROGRESS = "select from onceward.unfinished where id = ? for no key update";

    private final Database database;

    Locks(Database database) {
        this.database = database;
    }

    /** Runs the work in one transaction, which it rolls back if the work throws. */
    void holding(UUID id, Runnable work) {
        database.inTransaction(MAX_PAUSE, () -> {
            database.change(RECORD, id);
            database.change(PROGRESS, id);
            work.run();
        });
    }
}
