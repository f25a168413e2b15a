package dev.onceward.engine;

import dev.onceward.schema.WakeUps;
import dev.onceward.schema.background.Batcher;
import dev.onceward.schema.background.Batcher.Limit;
import dev.onceward.schema.background.Threads;
import dev.onceward.schema.database.Database;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.dao.DataAccessException;

/** Tells waiting APIs which commands have ended. It does so after the commit: commits that notify share one lock. */
final class WakeUpSender implements AutoCloseable {
    private static final Duration UNHURRIED_PAUSE = Duration.ofMillis(12);

    private final Batcher<UUID> ended;
    private final AtomicBoolean unhurried = new AtomicBoolean();

    WakeUpSender(Database database) {
        ended = new Batcher<>("wake-ups", 1, Limit.of(WakeUps.MAX_IDS), Limit.of(20_000), id -> 0, ids -> {
            try {
                database.change("select pg_notify(?, ?)", WakeUps.CHANNEL, WakeUps.payload(ids));
            } catch (DataAccessException expected) {
                // A waiter also looks by itself.
            }
            if (unhurried.getAndSet(false) && ids.size() < WakeUps.MAX_IDS) {
                Threads.pause(UNHURRIED_PAUSE);
            }
        });
    }

    void send(Collection<UUID> ids) {
        if (!ids.isEmpty()) {
            ended.offer(List.copyOf(ids));
        }
    }

    /** Lets the next wake-ups gather. While commands queue for far longer, that costs them less than one for each. */
    void noHurry() {
        unhurried.set(true);
    }

    @Override
    public void close() {
        ended.close();
    }
}
