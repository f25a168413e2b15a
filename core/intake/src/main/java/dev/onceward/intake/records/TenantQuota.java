package dev.onceward.intake.records;

import dev.onceward.runtime.background.PeriodicTask;
import dev.onceward.schema.Submission;
import dev.onceward.schema.store.BacklogStore;
import dev.onceward.schema.store.BacklogStore.Usage;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * About how much each tenant has unfinished: the last count, and what this process has recorded since. An exact figure
 * would be a row that every command has to lock.
 */
public final class TenantQuota implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final BacklogStore store;
    private final Usage limit;
    private final PeriodicTask counter;
    private volatile Map<String, Usage> usage = new ConcurrentHashMap<>();

    public TenantQuota(BacklogStore store, Usage limit) {
        this.store = store;
        this.limit = limit;
        counter = PeriodicTask.sparing("backlog count", PAUSE, this::count);
    }

    boolean isFull(String tenant) {
        Usage used = usage.getOrDefault(tenant, Usage.NONE);
        return used.commands() >= limit.commands() || used.bytes() >= limit.bytes();
    }

    void add(Submission recorded) {
        usage.merge(recorded.key().caller().tenant(), new Usage(1, recorded.request().length), Usage::plus);
    }

    @Override
    public void close() {
        counter.close();
    }

    // Tenants far from the limit are left out, which bounds the answer.
    private void count() {
        usage = new ConcurrentHashMap<>(store.tenantsAbove(new Usage(limit.commands() / 100, limit.bytes() / 100)));
    }
}
