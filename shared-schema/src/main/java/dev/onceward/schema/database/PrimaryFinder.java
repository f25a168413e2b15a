package dev.onceward.schema.database;

import dev.onceward.runtime.background.PeriodicTask;
import java.time.Duration;

/**
 * Renews the pool while its connections are read-only. Those to a demoted primary stay valid, so a pool would keep them
 * for their whole lifetime. New ones go to where the address leads now.
 */
public final class PrimaryFinder implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(2);

    private final PeriodicTask watcher;

    public PrimaryFinder(Database database) {
        var health = new DatabaseHealth(database);
        watcher = new PeriodicTask("search for the primary", PAUSE, () -> {
            if (health.isReadOnly()) {
                Pools.renew(database.dataSource());
            }
        });
    }

    @Override
    public void close() {
        watcher.close();
    }
}
