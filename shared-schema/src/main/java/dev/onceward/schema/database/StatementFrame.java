package dev.onceward.schema.database;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The settings around each of our statements, sent in the same round trip. All are local to the transaction, so they pass
 * through PgBouncer.
 *
 * @param sql the statement with its frame
 * @param resultsBefore how many results come before that of the statement itself
 * @param takesIdentity whether its first two parameters are the role and the search path to run with, each null to keep it
 */
record StatementFrame(String sql, int resultsBefore, boolean takesIdentity) {
    // Our statements rely on row locks and on seeing the latest commits, whatever the database's default is. Unlike SET
    // TRANSACTION, this logs no warning when there was no BEGIN.
    static final String READ_COMMITTED = "set transaction_isolation = 'read committed'";

    static final String LIMIT_TIME = "set_config('statement_timeout', '3s', true)";

    // A queue's statistics are always stale, and a plan that was cached while a table was small would scan it for good.
    // So our statements are planned once, for an index.
    private static final String USE_INDEXES = "set_config('enable_seqscan', 'off', true),"
            + " set_config('plan_cache_mode', 'force_generic_plan', true), set_config('jit', 'off', true)";

    // Flyway leaves the user's own name as the role, and that name may change with rotating credentials.
    private static final String ROLE = "coalesce(nullif(current_user, session_user), 'none')";

    private static final String CHECK = "onceward.require_checked()";

    private static final List<String> IDENTITY = List.of("role", "search_path");
    private static final List<String> PLANNER = List.of("enable_seqscan", "plan_cache_mode", "jit");
    private static final List<String> ALL_THAT_WE_CHANGE = Stream.of(IDENTITY, PLANNER, List.of("lock_timeout"))
            .flatMap(List::stream)
            .toList();

    private static final String USUAL_IDENTITY =
            forEach(IDENTITY, "set_config('%s', coalesce(?, current_setting('%1$s')), true)");
    private static final String RESET_PLANNER = forEach(PLANNER, "set_config('%s', null, true)");

    /** For a statement that commits by itself. Its second result starts with the connection's role and search path. */
    static StatementFrame alone(String body, boolean checked) {
        String settings = "select %s, current_setting('search_path'), %s, %s%s"
                .formatted(ROLE, USE_INDEXES, LIMIT_TIME, checked ? ", " + CHECK : "");
        return new StatementFrame(String.join(";", READ_COMMITTED, settings, body), 2, false);
    }

    /** For a statement in a transaction, whose other statements must be planned as usual. */
    static StatementFrame joining(String body, boolean checked, Joining whose) {
        String check = checked ? CHECK + ", " : "";
        return switch (whose) {
            case OWN ->
                new StatementFrame(
                        String.join(";", "select " + check + USE_INDEXES, body, "select " + RESET_PLANNER), 1, false);
            // The claim has made the check.
            case HANDLER ->
                new StatementFrame(
                        String.join(";", borrow(IDENTITY), body, giveBack(IDENTITY) + ", " + RESET_PLANNER), 1, true);
            // The check is a statement of its own, as the transaction's role may have no right to our schema.
            case APPLICATION ->
                new StatementFrame(
                        String.join(
                                ";",
                                borrow(ALL_THAT_WE_CHANGE),
                                "select " + check + "true",
                                body,
                                giveBack(ALL_THAT_WE_CHANGE)),
                        2,
                        true);
        };
    }

    private static String borrow(List<String> settings) {
        return "select "
                + String.join(
                        ", ",
                        forEach(settings, "set_config('onceward.saved_%s', current_setting('%1$s'), true)"),
                        USUAL_IDENTITY,
                        USE_INDEXES);
    }

    private static String giveBack(List<String> settings) {
        return "select " + forEach(settings, "set_config('%s', current_setting('onceward.saved_%1$s'), true)");
    }

    private static String forEach(List<String> settings, String expression) {
        return settings.stream().map(expression::formatted).collect(Collectors.joining(", "));
    }
}
