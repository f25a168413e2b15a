package dev.onceward.api.records;

import dev.onceward.api.records.Questions.Asked;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Columns;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import dev.onceward.schema.json.Fingerprint;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** Finds records by id and by key. No read takes a lock, or waits for one. */
public final class Records implements AutoCloseable {
    // Larger bodies are fetched one at a time, which bounds a batch in bytes.
    private static final int MAX_INLINE_BYTES = 4 * 1024;

    // Each "offset 0" keeps a join a look-up by primary key, whatever the statistics say.
    private static final String WITH_STATE = """
            select n, command.id, tenant, subject, type, key, fingerprint_version, fingerprint, created_at, completed_at,
                   coalesce(outcome.state, open.state) as state, coalesce(outcome.attempts, open.attempts) as attempts,
                   length(body) as body_bytes, case when length(body) <= %d then body end as body
            from (%s) as command
            left join lateral (select * from onceward.outcomes where id = command.id offset 0) as outcome on true
            left join lateral (select state, attempts from onceward.unfinished
                               where id = command.id and outcome.id is null offset 0) as open on true
            """;

    private static final String BY_ID = WITH_STATE.formatted(MAX_INLINE_BYTES, """
            select n, found.* from unnest(?) with ordinality as wanted (id, n),
              lateral (select * from onceward.commands where id = wanted.id offset 0) as found
            """);

    private static final String BY_KEY = WITH_STATE.formatted(MAX_INLINE_BYTES, """
            select n, found.*
            from unnest(?::text[], ?::text[], ?::text[], ?::text[]) with ordinality as wanted (key, tenant, subject, type, n),
              lateral (select * from onceward.commands
                       where (key, tenant, subject, type) = (wanted.key, wanted.tenant, wanted.subject, wanted.type)
                       offset 0) as found
            """);

    private record Found(int position, CommandRecord record, boolean bodyLeftOut) {}

    private final Database database;
    private final Questions<UUID, Optional<CommandRecord>> byId;
    private final Questions<ScopedKey, Optional<CommandRecord>> byKey;

    public Records(Database database) {
        this.database = database;
        byId = new Questions<>(
                "look-up by id",
                id -> 0,
                batch -> answer(batch, BY_ID, (Object) Columns.uuids(batch, Asked::question)));
        byKey = new Questions<>(
                "look-up by key",
                key -> 0,
                batch -> answer(
                        batch,
                        BY_KEY,
                        Columns.texts(batch, asked -> asked.question().key()),
                        Columns.texts(batch, asked -> asked.question().caller().tenant()),
                        Columns.texts(batch, asked -> asked.question().caller().subject()),
                        Columns.texts(batch, asked -> asked.question().type())));
    }

    /** Whoever's it is: the caller of this checks that. */
    public CompletableFuture<Optional<CommandRecord>> find(UUID id) {
        return byId.ask(id);
    }

    public List<CompletableFuture<Optional<CommandRecord>>> findAll(List<UUID> ids) {
        return byId.askAll(ids);
    }

    public CompletableFuture<Optional<CommandRecord>> find(ScopedKey key) {
        return byKey.ask(key);
    }

    @Override
    public void close() {
        byId.close();
        byKey.close();
    }

    private <Q> void answer(List<Asked<Q, Optional<CommandRecord>>> batch, String sql, Object... columns) {
        for (Found found : database.query(sql, Records::read, columns)) {
            CommandRecord record = found.bodyLeftOut() ? withLargeBody(found.record()) : found.record();
            batch.get(found.position() - 1).answer().complete(Optional.of(record));
        }
        batch.forEach(asked -> asked.answer().complete(Optional.empty()));
    }

    private CommandRecord withLargeBody(CommandRecord record) {
        String sql = "select body from onceward.outcomes where id = ? and body is not null";
        return database.query(sql, row -> record.withBody(row.getBytes("body")), record.id()).stream()
                .findAny()
                .orElse(record);
    }

    private static Found read(ResultSet row) throws SQLException {
        var record = new CommandRecord(
                Rows.id(row),
                ScopedKey.from(row),
                Fingerprint.from(row),
                Rows.instant(row, "created_at"),
                State.of(row.getString("state")),
                row.getInt("attempts"),
                Rows.instantOrNull(row, "completed_at"),
                row.getBytes("body"));
        return new Found(row.getInt("n"), record, row.getInt("body_bytes") > MAX_INLINE_BYTES);
    }
}
