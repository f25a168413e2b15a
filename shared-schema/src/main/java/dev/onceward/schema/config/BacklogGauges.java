package dev.onceward.schema.config;

import dev.onceward.runtime.background.PeriodicTask;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.DatabaseHealth;
import dev.onceward.schema.store.EvidenceStore;
import dev.onceward.schema.store.LossStore;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Counts the unfinished commands in the background, so that a scrape only reads memory. */
final class BacklogGauges implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(5);

    // Ids sort by time.
    private static final String WITH_AGE = """
            select state, commands, extract(epoch from now() - created_at) as seconds
            from (%s) as oldest, lateral (select created_at from onceward.commands where id = oldest.id offset 0) as command
            """;
    private static final String IN_TROUBLE = WITH_AGE.formatted("""
            select distinct on (state) state, id, count(*) over (partition by state) as commands
            from onceward.unfinished where state <> 'pending'
            order by state, id""");
    // Apart, so that a backlog too long to count in time hides no parked command.
    private static final String PENDING = WITH_AGE.formatted("""
            select state, id, (select count(*) from onceward.unfinished where state = 'pending') as commands
            from onceward.unfinished where state = 'pending'
            order by id limit 1""");

    private static final String UNACKNOWLEDGED =
            """
            select (select count(distinct command_id) from onceward.evidence where %s) as contradicted,
                   (select count(*) from (%s) as open) as losses
            """.formatted(EvidenceStore.UNACKNOWLEDGED_CONTRADICTION, LossStore.UNACKNOWLEDGED);

    private record Unacknowledged(double contradicted, double losses) {
        static final Unacknowledged UNKNOWN = new Unacknowledged(Double.NaN, Double.NaN);
    }

    private record Count(double commands, double oldestSeconds) {
        static final Count NONE = new Count(0, 0);
        // An old figure would hide an outage.
        static final Count UNKNOWN = new Count(Double.NaN, Double.NaN);
    }

    private final Database database;
    private final DatabaseHealth health;
    private final PeriodicTask counter;
    private volatile Map<State, Count> counts = Map.of();
    private volatile Unacknowledged unacknowledged = Unacknowledged.UNKNOWN;
    private volatile boolean reachable = true;

    BacklogGauges(Database database, MeterRegistry meters) {
        this.database = database.unchecked();
        health = new DatabaseHealth(database);
        for (State state : EnumSet.range(State.PENDING, State.PARKED)) {
            Gauge.builder("onceward.commands.unfinished", () -> read(state, Count::commands))
                    .tag("state", state.word())
                    .register(meters);
            Gauge.builder("onceward.commands.oldest", () -> read(state, Count::oldestSeconds))
                    .baseUnit("seconds")
                    .tag("state", state.word())
                    .register(meters);
        }
        Gauge.builder("onceward.commands.contradicted", () -> unacknowledged.contradicted())
                .register(meters);
        Gauge.builder("onceward.database.losses", () -> unacknowledged.losses()).register(meters);
        Gauge.builder("onceward.database.up", () -> reachable ? 1 : 0).register(meters);
        counter = PeriodicTask.sparing("backlog gauges' count", PAUSE, this::count);
    }

    @Override
    public void close() {
        counter.close();
    }

    private double read(State state, ToDoubleFunction<Count> figure) {
        return figure.applyAsDouble(counts.getOrDefault(state, Count.UNKNOWN));
    }

    private void count() {
        Map<State, Count> counted = new EnumMap<>(State.class);
        Unacknowledged open = Unacknowledged.UNKNOWN;
        try {
            reachable = health.isWritable();
            open = database.queryOne(
                    UNACKNOWLEDGED, row -> new Unacknowledged(row.getDouble("contradicted"), row.getDouble("losses")));
            counted.putAll(count(IN_TROUBLE, EnumSet.range(State.CALLING, State.PARKED)));
            counted.putAll(count(PENDING, Set.of(State.PENDING)));
        } finally {
            counts = counted;
            unacknowledged = open;
        }
    }

    private Map<State, Count> count(String sql, Set<State> states) {
        Map<State, Count> counted = new EnumMap<>(State.class);
        states.forEach(state -> counted.put(state, Count.NONE));
        database.query(
                        sql,
                        row -> Map.entry(
                                State.of(row.getString("state")),
                                new Count(row.getLong("commands"), row.getDouble("seconds"))))
                .forEach(found -> counted.put(found.getKey(), found.getValue()));
        return counted;
    }
}
