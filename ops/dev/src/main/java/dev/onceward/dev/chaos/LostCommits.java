package dev.onceward.dev.chaos;

import dev.onceward.embedded.CommandTopic;
import dev.onceward.embedded.DatabaseAddress;
import dev.onceward.handler.Caller;
import dev.onceward.kafka.ReceivedMessage;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.database.Rows;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** What one failover lost. It is read from both database servers, independently of what the services report. */
final class LostCommits {
    // The last minute is enough, as the standby lags only by seconds.
    private static final String RECENT = """
            select id, key, tenant, subject, type, outcomes.id is not null as is_final
            from onceward.commands left join onceward.outcomes using (id)
            where coalesce(completed_at, now()) > ?::timestamptz - interval '1 minute'
            """;

    private record Progress(ScopedKey key, boolean isFinal) {}

    private final Map<UUID, ScopedKey> records = new HashMap<>();
    private final Set<ScopedKey> outcomes = new HashSet<>();
    private final CompletableFuture<Set<ScopedKey>> withoutMessage = new CompletableFuture<>();

    private LostCommits() {}

    /** Nothing may be writing to the primary. */
    static LostCommits between(DatabaseAddress primary, DatabaseAddress standby) {
        String now = Instant.now().toString();
        Map<UUID, Progress> kept = recent(standby, now);
        var lost = new LostCommits();
        recent(primary, now).forEach((id, had) -> {
            Progress has = kept.get(id);
            if (has == null) {
                lost.records.put(id, had.key());
            }
            if (had.isFinal() && (has == null || !has.isFinal())) {
                lost.outcomes.add(had.key());
            }
        });
        return lost;
    }

    void lookForMessages(CommandTopic topic) {
        Map<UUID, ScopedKey> unseen = new HashMap<>(records);
        topic.read(message -> new ReceivedMessage(message).commandId().ifPresent(unseen::remove));
        withoutMessage.complete(Set.copyOf(unseen.values()));
    }

    /** How many of the lost records have a message on the topic. */
    int restorable() {
        return records.size() - withoutMessage.join().size();
    }

    boolean tookRecordOf(UUID id) {
        return records.containsKey(id);
    }

    boolean tookOutcomeOf(ScopedKey key) {
        return outcomes.contains(key);
    }

    /** Whether neither the database nor the topic knew of it any more. Waits until the topic has been read. */
    boolean tookEveryTraceOf(ScopedKey key) {
        return withoutMessage.join().contains(key);
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "A failover lost %,d outcomes and %,d records, of which %,d were on the topic.",
                outcomes.size(),
                records.size(),
                restorable());
    }

    private static Map<UUID, Progress> recent(DatabaseAddress database, String now) {
        Map<UUID, Progress> found = new HashMap<>();
        database.jdbc().sql(RECENT).param(now).query(row -> {
            var caller = new Caller(row.getString("tenant"), row.getString("subject"));
            found.put(
                    Rows.id(row),
                    new Progress(
                            new ScopedKey(caller, row.getString("type"), row.getString("key")),
                            row.getBoolean("is_final")));
        });
        return found;
    }
}
