package dev.onceward.schema.database;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The settings around each of our statements, sent in the same round trip. All are local to the transaction, so they pass
 * through PgBouncer.
 *
 * @param sql the statement with its frame
 * @param resultsBefore how many results come before that of the statement itself
 */
record StatementFrame(String sql, int resultsBefore) {
    // Our statements rely on row locks and on seeing the latest commits, whatever the database's default is. Unlike SET
    // TRANSACTION, this logs no warning when there was no BEGIN.
    static final String READ_COMMITTED = "set transaction_isolation = 'read committed'";

    static final String LIMIT_TIME = "set_config('statement_timeout', '3s', true)";

    // A queue's statistics are always stale, and a plan that was cached while a table was small would scan it for good.
    // So
    // our statements are planned once, for an index.
    private static final String USE_INDEXES = "set_config('enable_seqscan', 'off', true),"
            + " set_config('plan_cache_mode', 'force_generic_plan', true), set_config('jit', 'off', true)";

    // Flyway leaves the user's own name as the role, and that name may change with rotating credentials.
    private static final String ROLE = "coalesce(nullif(current_user, session_user), 'none')";

    private static final String CHECK = "onceward.require_checked()";

    // What the frame or our statements change, and a handler or the application may have set for its own.
    private static final List<String> BORROWED =
            List.of("role", "search_path", "enable_seqscan", "plan_cache_mode", "jit", "lock_timeout");

    private static final String SAVE = BORROWED.stream()
            .map(name -> "current_setting('" + name + "')")
            .collect(Collectors.joining(", ", "set_config('onceward.borrowed', array[", "]::text, true)"));

    private static final String RESTORE = IntStream.range(0, BORROWED.size())
            .mapToObj(i -> "set_config('%s', saved[%d], true)".formatted(BORROWED.get(i), i + 1))
            .collect(Collectors.joining(
                    ", ", "select ", " from cast(current_setting('onceward.borrowed') as text[]) as saved"));

    /** For a statement that commits by itself. Its second result starts with the connection's role and search path. */
    static StatementFrame alone(String body, boolean checked) {
        String settings = "select %s, current_setting('search_path'), %s, %s%s"
                .formatted(ROLE, USE_INDEXES, LIMIT_TIME, checked ? ", " + CHECK : "");
        return new StatementFrame(String.join(";", READ_COMMITTED, settings, body), 2);
    }

    /**
     * For a statement in another's transaction, whose settings it puts back. Its first two parameters are the role and
     * the search path to run with, or null to keep those of the transaction.
     */
    static StatementFrame joining(String body, boolean checked) {
        String settings = """
                select %s, set_config('role', coalesce(?, current_setting('role')), true),
                       set_config('search_path', coalesce(?, current_setting('search_path')), true), %s""".formatted(SAVE, USE_INDEXES);
        // The check is a statement of its own, as the transaction's role may have no right to our schema.
        return checked
                ? new StatementFrame(String.join(";", settings, "select " + CHECK, body, RESTORE), 2)
                : new StatementFrame(String.join(";", settings, body, RESTORE), 1);
    }
}
