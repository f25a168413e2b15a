package dev.onceward.console.records;

import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Limits how far back one page of a search by tenant or type looks. The index is ordered by time first, so a search for
 * a rare tenant or type would otherwise read all of it.
 */
final class Reach {
    private static final double COMMANDS_A_PAGE = 5_000_000;

    private static final String EXTENT = """
            select reltuples, oldest.id as oldest, newest.id as newest, start.id as start
            from pg_class,
                 (select id from onceward.commands order by id limit 1) as oldest,
                 (select id from onceward.commands order by id desc limit 1) as newest,
                 (select id from onceward.commands where id < :before order by id desc limit 1) as start
            where oid = 'onceward.commands'::regclass and reltuples > :most
            """;

    private Reach() {}

    /** The lowest id that the page searches, or empty if it searches all. Assumes that traffic was even over time. */
    static Optional<UUID> below(UUID before, Scope scope) {
        return scope
                .query(
                        EXTENT,
                        row -> {
                            long oldest = millis(row.getObject("oldest", UUID.class));
                            long age = millis(row.getObject("newest", UUID.class)) - oldest;
                            long span = (long) (age * COMMANDS_A_PAGE / row.getDouble("reltuples"));
                            long floor = millis(row.getObject("start", UUID.class)) - span;
                            return Optional.of(new UUID(floor << 16, 0)).filter(id -> floor > oldest);
                        },
                        Map.of("before", before, "most", COMMANDS_A_PAGE))
                .stream()
                .flatMap(Optional::stream)
                .findAny();
    }

    private static long millis(UUID id) {
        return id.getMostSignificantBits() >>> 16;
    }
}
