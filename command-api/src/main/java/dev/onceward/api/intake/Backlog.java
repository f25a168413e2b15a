package dev.onceward.api.intake;

import dev.onceward.schema.Submission;
import dev.onceward.schema.background.Repeater;
import dev.onceward.schema.database.Database;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * About how much each tenant has unfinished: the last count, and what this process has recorded since. An exact figure
 * would be a row that every command has to lock.
 */
public final class Backlog implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    // Tenants far from the limit are left out, which bounds the answer.
    private static final String COUNT = """
            select tenant, count(*) as commands, sum(request_bytes) as bytes from onceward.unfinished
            group by tenant
            having count(*) >= ? or sum(request_bytes) >= ?
            """;

    private record Usage(long commands, long bytes) {
        static final Usage NONE = new Usage(0, 0);

        Usage plus(Usage more) {
            return new Usage(commands + more.commands, bytes + more.bytes);
        }
    }

    private final Database database;
    private final Usage limit;
    private final Repeater counter;
    private volatile Map<String, Usage> usage = new ConcurrentHashMap<>();

    public Backlog(Database database, long maxCommands, long maxBytes) {
        this.database = database;
        limit = new Usage(maxCommands, maxBytes);
        counter = Repeater.sparing("backlog count", PAUSE, this::count);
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

    private void count() {

        Map<String, Usage> counted = new ConcurrentHashMap<>();
        database.query(
                        COUNT,
                        row -> Map.entry(
                                row.getString("tenant"), new Usage(row.getLong("commands"), row.getLong("bytes"))),
                        limit.commands() / 100,
                        limit.bytes() / 100)
                .forEach(tenant -> counted.put(tenant.getKey(), tenant.getValue()));
        usage = counted;
    }
}
