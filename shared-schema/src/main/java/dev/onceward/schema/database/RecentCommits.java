package dev.onceward.schema.database;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;

/**
 * The last commits that the database acknowledged to this process. The write-ahead log survives as a prefix, so if a
 * database still has these, it has all that this process wrote before them.
 */
public final class RecentCommits {
    // More than can commit side by side, so that the last one in the log is among them.
    private static final int KEPT = 128;
    private static final int ENDED = Integer.MAX_VALUE;

    private static final String ANY_MISSING = """
            select exists (
              select from unnest(?::uuid[], ?::int[]) as acknowledged (command_id, progress)
              where progress > coalesce((select %s from onceward.outcomes where id = command_id),
                                        (select calls from onceward.unfinished where id = command_id), -1))
            """.formatted(ENDED);

    /** @param progress 0 for a command's record, n for its nth call, and {@link #ENDED} for its outcome */
    private record Commit(UUID commandId, int progress, long at) {}

    private final Deque<Commit> commits = new ArrayDeque<>();

    RecentCommits() {}

    public void recorded(UUID commandId) {
        add(commandId, 0);
    }

    public void called(UUID commandId, int number) {
        add(commandId, number);
    }

    public void ended(UUID commandId) {
        add(commandId, ENDED);
    }

    /**
     * Whether the database lacks any of them. Each is asked about once.
     *
     * @param retention after which a command may have been purged, so that its absence means nothing
     */
    public boolean anyIsMissing(Database database, Duration retention) {
        List<Commit> asked = snapshot();
        List<Commit> kept = asked.stream()
                .filter(commit ->
                        Duration.ofNanos(System.nanoTime() - commit.at()).compareTo(retention) < 0)
                .toList();
        boolean missing = database.queryOne(
                ANY_MISSING,
                row -> row.getBoolean(1),
                Columns.uuids(kept, Commit::commandId),
                Columns.ints(kept, Commit::progress));
        forget(asked);
        return missing;
    }

    private synchronized void add(UUID commandId, int progress) {
        if (commits.size() == KEPT) {
            commits.removeFirst();
        }
        commits.addLast(new Commit(commandId, progress, System.nanoTime()));
    }

    private synchronized List<Commit> snapshot() {
        return List.copyOf(commits);
    }

    private synchronized void forget(List<Commit> asked) {
        commits.removeAll(asked);
    }
}
