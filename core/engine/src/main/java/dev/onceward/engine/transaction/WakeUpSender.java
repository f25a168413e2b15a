package dev.onceward.engine.transaction;

import dev.onceward.runtime.background.Batcher;
import dev.onceward.runtime.background.Batcher.Limit;
import dev.onceward.runtime.background.Threads;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.WakeUps;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.dao.DataAccessException;

/** Tells waiting APIs which commands have ended. It does so after the commit: commits that notify share one lock. */
public final class WakeUpSender implements AutoCloseable {
    // Long enough for dozens to gather, and short beside the wait in a long queue.
    private static final Duration UNHURRIED_PAUSE = Duration.ofMillis(12);

    private final Batcher<UUID> ended;
    private final AtomicBoolean unhurried = new AtomicBoolean();

    public WakeUpSender(Database database) {
        ended = new Batcher<>("wake-ups", 1, Limit.of(WakeUps.MAX_IDS), Limit.of(20_000), id -> 0, ids -> {
            try {
                WakeUps.send(database, ids);
            } catch (DataAccessException expected) {
                // A waiter also looks by itself.
            }
            if (unhurried.getAndSet(false) && ids.size() < WakeUps.MAX_IDS) {
                Threads.pause(UNHURRIED_PAUSE);
            }
        });
    }

    public void sendAfterCommit(List<UUID> ids) {
        Database.afterCommit(() -> ended.offer(ids));
    }

    /** Lets the next wake-ups gather. While commands queue for far longer, that costs them less than one for each. */
    public void noHurry() {
        unhurried.set(true);
    }

    @Override
    public void close() {
        ended.close();
    }
}
