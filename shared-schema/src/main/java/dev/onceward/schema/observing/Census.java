package dev.onceward.schema.observing;

import dev.onceward.schema.State;
import dev.onceward.schema.background.Repeater;
import dev.onceward.schema.database.Database;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** Counts the unfinished commands in the background, so that a scrape only reads memory. */
final class Census implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(5);

    // Ids sort by time. The states are apart because those in trouble have an index, and are few.
    private static final String COUNT = """
            with oldest as (
              (select distinct on (state) state, id, count(*) over (partition by state) as commands
               from onceward.unfinished where state <> 'pending'
               order by state, id)
              union all
              (select state, id, (select count(*) from onceward.unfinished where state = 'pending')
               from onceward.unfinished where state = 'pending'
               order by id limit 1)
            )
            select state, commands, extract(epoch from now() - created_at) as seconds
            from oldest, lateral (select created_at from onceward.commands where id = oldest.id offset 0) as command
            """;

    private record Count(double commands, double oldestSeconds) {
        static final Count NONE = new Count(0, 0);
    }

    private final Database database;
    private final Repeater counter;
    private volatile @Nullable Map<State, Count> counts;
    private volatile boolean reachable = true;

    Census(Database database, MeterRegistry meters) {
        this.database = database;
        for (State state : EnumSet.range(State.PENDING, State.PARKED)) {
            Gauge.builder("onceward.commands.unfinished", () -> read(state, Count::commands))
                    .tag("state", state.word())
                    .register(meters);
            Gauge.builder("onceward.commands.oldest", () -> read(state, Count::oldestSeconds))
                    .baseUnit("seconds")
                    .tag("state", state.word())
                    .register(meters);
        }
        Gauge.builder("onceward.database.up", () -> reachable ? 1 : 0).register(meters);
        counter = Repeater.sparing("census", PAUSE, this::count);
    }

    @Override
    public void close() {
        counter.close();
    }

    // An old figure would hide an outage, so there is none.
    private double read(State state, ToDoubleFunction<Count> figure) {
        Map<State, Count> latest = counts;
        return latest == null ? Double.NaN : figure.applyAsDouble(latest.getOrDefault(state, Count.NONE));
    }

    private void count() {
        try {
            counts = database
                    .query(
                            COUNT,
                            row -> Map.entry(
                                    State.of(row.getString("state")),
                                    new Count(row.getLong("commands"), row.getDouble("seconds"))))
                    .stream()
                    .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        } catch (DataAccessException e) {
            counts = null;
            throw e;
        } finally {
            reachable = database.isReachable();
        }
    }
}
