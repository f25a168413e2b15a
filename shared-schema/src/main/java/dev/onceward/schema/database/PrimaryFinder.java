package dev.onceward.schema.database;

import dev.onceward.schema.background.Repeater;
import java.time.Duration;

/**
 * Renews the pool while its connections are read-only. Those to a demoted primary stay valid, so a pool would keep them
 * for their whole lifetime. New ones go to where the address leads now.
 */
public final class PrimaryFinder implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(2);

    private final Repeater watcher;

    public PrimaryFinder(Database database) {
        var health = new DatabaseHealth(database);
        watcher = new Repeater("search for the primary", PAUSE, () -> {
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
