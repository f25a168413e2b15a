package dev.onceward.processor.retention;

import dev.onceward.runtime.background.Threads;
import dev.onceward.schema.RetentionSettings;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.PurgeStore;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.IntSupplier;

/** Drops expired results, and later their keys, in small transactions. */
public final class Purge {
    // Small, so that no retry waits long for a row that is being purged.
    private static final int BATCH_SIZE = 500;
    // Flat out, catching up would take a core from the commands. A fifth of one still purges thousands a second.
    private static final int REST_FACTOR = 4;

    private final PurgeStore store;
    private final RetentionSettings retention;
    private final Counter results;
    private final Counter keys;

    public Purge(Database database, RetentionSettings retention, MeterRegistry meters) {
        store = new PurgeStore(database);
        this.retention = retention;
        results = meters.counter("onceward.purged", "stage", "results");
        keys = meters.counter("onceward.purged", "stage", "keys");
    }

    public void purgeWhatHasExpired() {
        boolean more = true;
        while (more && !Thread.currentThread().isInterrupted()) {
            boolean moreResults = purgeBatch(() -> store.dropResults(retention.results(), BATCH_SIZE), results);
            more = purgeBatch(() -> store.dropKeys(retention.keys(), BATCH_SIZE), keys) || moreResults;
        }
    }

    private boolean purgeBatch(IntSupplier drop, Counter purged) {
        long start = System.nanoTime();
        int count = drop.getAsInt();
        purged.increment(count);
        boolean more = count == BATCH_SIZE;
        if (more) {
            Threads.restAfterWork(start, REST_FACTOR);
        }
        return more;
    }
}
