package dev.onceward.engine;

import dev.onceward.schema.WakeUps;
import dev.onceward.schema.background.Batcher;
import dev.onceward.schema.background.Batcher.Limit;
import dev.onceward.schema.database.Database;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.springframework.dao.DataAccessException;

/** Tells waiting APIs which commands have ended. It does so after the commit: commits that notify share one lock. */
final class WakeUpSender implements AutoCloseable {
    private final Batcher<UUID> ended;

    WakeUpSender(Database database) {
        ended = new Batcher<>("wake-ups", 1, Limit.of(WakeUps.MAX_IDS), Limit.of(20_000), id -> 0, ids -> {
            try {
                database.change("select pg_notify(?, ?)", WakeUps.CHANNEL, WakeUps.payload(ids));
            } catch (DataAccessException expected) {
                // A waiter also looks by itself.
            }
        });
    }

    void send(Collection<UUID> ids) {
        if (!ids.isEmpty()) {
            ended.offer(List.copyOf(ids));
        }
    }

    @Override
    public void close() {
        ended.close();
    }
}
