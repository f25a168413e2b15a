package dev.onceward.schema.store;

/** SQL for a command with its second row, which is in {@code outcomes} once it has ended, and in {@code unfinished} before. */
public final class CommandView {
    /**
     * Joins {@code outcome} and {@code open} to a row {@code command}. Each "offset 0" keeps a join a look-up by primary
     * key, whatever the statistics say.
     */
    public static final String JOINS = """
            left join lateral (select * from onceward.outcomes where id = command.id offset 0) as outcome on true
            left join lateral (select * from onceward.unfinished
                               where id = command.id and outcome.id is null offset 0) as open on true
            """;

    public static final String COLUMNS = """
            command.id, command.tenant, command.subject, command.type, key, created_at, completed_at,
            coalesce(outcome.state, open.state) as state, coalesce(outcome.attempts, open.attempts) as attempts
            """;

    private CommandView() {}
}
