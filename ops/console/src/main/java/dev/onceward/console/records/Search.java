package dev.onceward.console.records;

import dev.onceward.console.access.Operator;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Finds commands, newest first. */
@Component
public final class Search {
    public static final int PAGE_SIZE = 50;

    // No index covers both tenant and outcome, so a search for both scans one and filters. This bounds each scan.
    private static final int MAX_STEPS = 10_000;

    private static final String BY_KEY_OR_ID = """
            select id from (
              select id, tenant, type from onceward.commands where key = any(:keys::text[])
              union select id, tenant, type from onceward.commands where id = any(:ids::uuid[])
              offset 0
            ) as found
            where IN_SCOPE and id < :before
              and :state in ('', (select state from onceward.unfinished where id = found.id),
                                 (select state from onceward.outcomes where id = found.id))
            order by id desc
            """;

    private static final String NEWEST = "select id from onceward.commands where id < :before order by id desc";

    private static final String NEWEST_IN_SCOPE = """
            select id from onceward.commands
            where IN_SCOPE and (onceward.period_of(id), id) < (onceward.period_of(:before), :before)
              and onceward.period_of(id) >= onceward.period_of(:floor) and id >= :floor
            order by onceward.period_of(id) desc, id desc
            """;

    private static final String PENDING = """
            select id from onceward.unfinished where state = 'pending' and IN_SCOPE and id < :before order by id desc
            """;

    // "offset 0" stops the planner from scanning the whole backlog in id order.
    private static final String IN_TROUBLE = """
            select id from (
              select id from onceward.unfinished where state <> 'pending' and state = :state and IN_SCOPE offset 0
            ) as found
            where id < :before
            order by id desc
            """;

    // The state is a literal, not a parameter, so that the planner can use the partial index.
    private static final String ENDED =
            "select id from onceward.outcomes where state = '%s' and id < :before order by id desc";

    private static final String HAS_ENDED_SO = "(select state = :state from onceward.outcomes where id = step.id)";
    private static final String IS_IN_SCOPE = "(select IN_SCOPE from onceward.commands where id = step.id)";

    private static final String WALK = """
            select * from (
              select id, %s as matches, row_number() over () as number from (%s limit :steps) as step
            ) as tested
            where matches or number = :steps
            """;

    /**
     * One page.
     *
     * @param next the {@code before} of the next page, if there may be one; a page can be short and still have it
     */
    public record Page(List<Summary> commands, @Nullable UUID next) {}

    private record Found(List<UUID> ids, @Nullable UUID next) {}

    private record Step(UUID id, boolean matches, int number) {}

    private final Database database;

    Search(Database database) {
        this.database = database.unchecked();
    }

    public Page find(Operator operator, Query query, int size) {
        query.check();
        if (!query.tenant().isEmpty() && !operator.covers(query.tenant())) {
            return new Page(List.of(), null);
        }
        var scope = new Scope(
                database,
                query.tenant().isEmpty() ? operator.tenant() : query.tenant(),
                query.type().isEmpty() ? null : query.type());
        UUID floor =
                scope.isEverything() ? null : Reach.below(query.start(), scope).orElse(null);
        Found found = new Run(scope, query, size, floor).find();
        return new Page(Summary.of(found.ids(), scope), found.next());
    }

    private record Run(
            Scope scope, Query query, int size, @Nullable UUID floor) {

        Found find() {
            if (!query.q().isEmpty()) {
                return list(BY_KEY_OR_ID);
            }
            return query.wantedState()
                    .map(this::inState)
                    .orElseGet(
                            () -> scope.isEverything() ? list(NEWEST) : page(read(NEWEST_IN_SCOPE, Rows::id), floor));
        }

        private Found inState(State state) {
            if (!state.isFinal()) {
                return list(state == State.PENDING ? PENDING : IN_TROUBLE);
            }
            String ended = ENDED.formatted(state.word());
            if (scope.isEverything()) {
                return list(ended);
            }
            Found byScope = walk(NEWEST_IN_SCOPE, HAS_ENDED_SO, floor);
            if (byScope.next() == null || byScope.ids().size() == size) {
                return byScope;
            }
            Found byOutcome = walk(ended, IS_IN_SCOPE, null);
            // As text, because UUID compares its halves as signed numbers.
            Comparator<@Nullable UUID> reach = Comparator.nullsFirst(Comparator.comparing(UUID::toString));
            return reach.compare(byOutcome.next(), byScope.next()) < 0 ? byOutcome : byScope;
        }

        private Found list(String ids) {
            return page(read(ids, Rows::id), null);
        }

        private Found walk(String ids, String test, @Nullable UUID end) {
            List<Step> steps = read(
                    WALK.formatted(test, ids),
                    row -> new Step(Rows.id(row), row.getBoolean("matches"), row.getInt("number")));
            UUID stoppedAt = steps.stream()
                    .filter(step -> step.number() == MAX_STEPS)
                    .map(Step::id)
                    .findAny()
                    .orElse(end);
            return page(steps.stream().filter(Step::matches).map(Step::id).toList(), stoppedAt);
        }

        private Found page(List<UUID> ids, @Nullable UUID stoppedAt) {
            return ids.size() > size ? new Found(ids.subList(0, size), ids.get(size - 1)) : new Found(ids, stoppedAt);
        }

        // A limit that is a parameter also makes the planner favour an index that has the order.
        private <T> List<T> read(String sql, Database.RowReader<T> reader) {
            var pasted = new Pasted(query.q());
            return scope.query(
                    sql + " limit :limit",
                    reader,
                    Map.of(
                            "keys", pasted.keys(),
                            "ids", pasted.id().stream().toArray(UUID[]::new),
                            "state", query.state(),
                            "before", query.start(),
                            "floor", floor == null ? new UUID(0, 0) : floor,
                            "steps", MAX_STEPS,
                            "limit", size + 1));
        }
    }
}
