package dev.onceward.console.records;

import dev.onceward.schema.State;
import dev.onceward.schema.database.Rows;
import dev.onceward.schema.store.CommandView;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A command as a line of a list. */
public record Summary(
        UUID id,
        String state,
        String type,
        String tenant,
        String subject,
        String key,
        int attempts,
        Instant createdAt,
        @Nullable String lastError) {

    // "offset 0" keeps the look-up on its primary key, whatever the statistics say.
    static final String JOINED = """
            from unnest(:ids::uuid[]) with ordinality as wanted (id, place)
            cross join lateral (select * from onceward.commands where id = wanted.id and IN_SCOPE offset 0) as command
            %s
            order by place
            """.formatted(CommandView.JOINS);

    static final String COLUMNS = CommandView.COLUMNS + ", last_error ";

    /** Those that are in scope, in the order given. */
    static List<Summary> of(List<UUID> ids, Scope scope) {
        return scope.query("select " + COLUMNS + JOINED, Summary::read, Map.of("ids", ids.toArray(UUID[]::new)));
    }

    static Summary read(ResultSet row) throws SQLException {
        return new Summary(
                Rows.id(row),
                row.getString("state"),
                row.getString("type"),
                row.getString("tenant"),
                row.getString("subject"),
                row.getString("key"),
                row.getInt("attempts"),
                Rows.instant(row, "created_at"),
                row.getString("last_error"));
    }

    public boolean isIn(State some) {
        return state.equals(some.word());
    }
}
