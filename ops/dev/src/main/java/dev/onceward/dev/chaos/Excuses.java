package dev.onceward.dev.chaos;

import dev.onceward.schema.ScopedKey;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The deviations that the audit tolerates after a failover has lost commits. A duplicate effect is never one. */
final class Excuses {
    private final List<LostCommits> losses = new CopyOnWriteArrayList<>();
    private final Set<UUID> setAside = ConcurrentHashMap.newKeySet();

    void add(LostCommits lost) {
        losses.add(lost);
    }

    void setAside(List<UUID> ids) {
        setAside.addAll(ids);
    }

    List<LostCommits> losses() {
        return losses;
    }

    /** Its effect was lost with its outcome, so it runs again, and has another result. */
    boolean lostItsOutcome(ScopedKey key) {
        return losses.stream().anyMatch(lost -> lost.tookOutcomeOf(key));
    }

    /** Its message never reached the topic, so its key is free again. */
    boolean wasForgotten(ScopedKey key) {
        return losses.stream().anyMatch(lost -> lost.tookEveryTraceOf(key));
    }

    /** The services left it for an operator, who may need the provider's records to end it. */
    boolean wasSetAside(UUID id) {
        // A late reply may have moved a restored command on before it could be listed.
        return setAside.contains(id) || losses.stream().anyMatch(lost -> lost.tookRecordOf(id));
    }
}
