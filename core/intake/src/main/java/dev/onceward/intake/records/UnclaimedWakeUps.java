package dev.onceward.intake.records;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;

/** The commands whose wake-up came a moment ago, when nobody was waiting for them yet. */
public final class UnclaimedWakeUps {
    /** Each is kept at least this long. A record that was read earlier must be read again before a wait. */
    public static final Duration MEMORY = Duration.ofMillis(500);

    private Set<UUID> recent = new HashSet<>();
    private Set<UUID> older = new HashSet<>();
    private long recentSince = System.nanoTime();

    UnclaimedWakeUps() {}

    synchronized void add(UUID id) {
        if (System.nanoTime() - recentSince > MEMORY.toNanos()) {
            older = recent;
            recent = new HashSet<>();
            recentSince = System.nanoTime();
        }
        recent.add(id);
    }

    synchronized boolean contains(UUID id) {
        return recent.contains(id) || older.contains(id);
    }
}
