package dev.onceward.console.records;

import dev.onceward.console.access.Operator;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import dev.onceward.schema.store.EvidenceStore;
import dev.onceward.schema.store.LossStore;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Reads the overview. Its cost grows with the number of unfinished commands, and hardly with the final ones. */
@Component
public final class OverviewLoader {
    private static final Duration LATELY = Duration.ofMinutes(5);
    // Rates use at most this many of the newest commands, so that heavy traffic does not slow the page.
    private static final int MAX_SAMPLE = 5_000;
    private static final int LISTED = 10;

    private static final String RATES = """
            with recent as materialized (
              select created_at, (select state from onceward.outcomes where id = newest.id) as state
              from (%s limit :sample) as newest
              where created_at >= :since
            )
            select count(*) as accepted, min(created_at) as first,
                   count(*) filter (where state = 'succeeded') as succeeded,
                   count(*) filter (where state = 'rejected') as rejected
            from recent
            """;

    private static final String RECENT =
            "select id, created_at from onceward.commands where id >= :firstId order by id desc";

    private static final String RECENT_IN_SCOPE = """
            select id, created_at from onceward.commands
            where IN_SCOPE and onceward.period_of(id) >= onceward.period_of(:firstId)
            order by onceward.period_of(id) desc, id desc
            """;

    private static final String COUNTS = """
            select state, count(*) from onceward.unfinished where state <> 'pending' and IN_SCOPE group by state
            union all select 'pending', count(*) from onceward.unfinished where state = 'pending' and IN_SCOPE
            """;

    private static final String OLDEST = "select id from onceward.unfinished where IN_SCOPE order by id limit 1";

    private static final String STUCK = """
            select id from (
              select id from onceward.unfinished where state <> 'pending' and state <> 'calling' and IN_SCOPE offset 0
            ) as stuck
            order by id
            limit :listed
            """;

    private static final String CONTRADICTED = """
            select command_id as id, count(*) over () as total
            from onceward.evidence
            where %s and (select IN_SCOPE from onceward.commands where id = command_id)
            group by command_id
            order by max(received_at) desc
            limit :listed
            """.formatted(EvidenceStore.UNACKNOWLEDGED_CONTRADICTION);

    private final Database database;

    public OverviewLoader(Database database) {
        this.database = database.unchecked();
    }

    public Overview of(Operator operator) {
        Scope scope = Scope.of(operator, database);
        Instant now = database.now();
        Map<String, Integer> listed = Map.of("listed", LISTED);
        List<Map.Entry<UUID, Integer>> contradicted =
                scope.query(CONTRADICTED, row -> Map.entry(Rows.id(row), row.getInt("total")), listed);
        List<UUID> oldest = scope.query(OLDEST, Rows::id, Map.of());
        return new Overview(
                rates(scope, now),
                counts(scope),
                Summary.of(oldest, scope).stream().findAny().orElse(null),
                Summary.of(scope.query(STUCK, Rows::id, listed), scope),
                contradicted.isEmpty() ? 0 : contradicted.get(0).getValue(),
                Summary.of(contradicted.stream().map(Map.Entry::getKey).toList(), scope),
                scope.isEverything() ? new LossStore(database).unacknowledged() : List.of(),
                now);
    }

    private static Overview.Rates rates(Scope scope, Instant now) {
        Instant since = now.minus(LATELY);
        var firstId = new UUID(since.toEpochMilli() << 16, 0); // A UUIDv7 starts with its time.
        return scope.query(
                        RATES.formatted(scope.isEverything() ? RECENT : RECENT_IN_SCOPE),
                        row -> {
                            long accepted = row.getLong("accepted");
                            Instant start = accepted < MAX_SAMPLE ? since : Rows.instant(row, "first");
                            double minutes =
                                    Math.max(Duration.between(start, now).toMillis(), 1) / 60_000.0;
                            return new Overview.Rates(
                                    accepted / minutes,
                                    row.getLong("succeeded") / minutes,
                                    row.getLong("rejected") / minutes);
                        },
                        Map.of("since", since, "firstId", firstId, "sample", MAX_SAMPLE))
                .get(0);
    }

    private static Map<String, Long> counts(Scope scope) {
        Map<String, Long> counts = new LinkedHashMap<>();
        Arrays.stream(State.values()).filter(state -> !state.isFinal()).forEach(state -> counts.put(state.word(), 0L));
        scope.query(COUNTS, row -> Map.entry(row.getString("state"), row.getLong("count")), Map.of())
                .forEach(count -> counts.put(count.getKey(), count.getValue()));
        return counts;
    }
}
