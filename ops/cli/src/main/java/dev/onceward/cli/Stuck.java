package dev.onceward.cli;

import dev.onceward.handler.Caller;
import dev.onceward.runtime.json.Json;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import dev.onceward.schema.store.LossStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** Prints JSON, so that control characters in a caller's key or an error are escaped. */
@CommandLine.Command(
        name = "stuck",
        description = "Lists the commands that wait for a person or keep failing, as a line of JSON each.")
public final class Stuck implements Runnable {
    private static final int PAGE_SIZE = 1_000;

    private static final String PAGE = """
            select open.id, open.tenant, open.subject, open.type, key, state, attempts, created_at, last_error
            from onceward.unfinished as open, lateral (select * from onceward.commands where id = open.id offset 0) as command
            where (state in ('parked', 'awaiting_verification') or last_error is not null) and open.id > ?
            order by open.id
            limit ?
            """;

    record Line(
            UUID id,
            String state,
            String type,
            Caller caller,
            String key,
            int attempts,
            Instant createdAt,
            @Nullable String lastError) {}

    @Mixin
    Installation installation;

    @Override
    public void run() {
        try (var connections = installation.connect()) {
            Database database = Installation.database(connections).unchecked();
            new LossStore(database)
                    .unacknowledged()
                    .forEach(loss -> System.err.printf(
                            "The database lost commits, as noticed at %s. When you have dealt with them: ./onceward acknowledge %s%n",
                            loss.noticedAt(), loss.id()));
            List<Line> page = database.query(PAGE, Stuck::read, new UUID(0, 0), PAGE_SIZE);
            while (!page.isEmpty()) {
                page.forEach(line -> System.out.println(Json.MAPPER.writeValueAsString(line)));
                page = database.query(
                        PAGE, Stuck::read, page.get(page.size() - 1).id(), PAGE_SIZE);
            }
        }
    }

    private static Line read(ResultSet row) throws SQLException {
        ScopedKey key = ScopedKey.from(row);
        return new Line(
                Rows.id(row),
                row.getString("state"),
                key.type(),
                key.caller(),
                key.key(),
                row.getInt("attempts"),
                Rows.instant(row, "created_at"),
                row.getString("last_error"));
    }
}
