package dev.onceward.api.records;

import dev.onceward.api.records.Questions.Asked;
import dev.onceward.schema.ScopedKey;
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
import java.util.function.Function;

/** Finds records by id and by key. No read takes a lock, or waits for one. */
public final class Records implements AutoCloseable {
    // Larger bodies are fetched one at a time, which bounds a batch in bytes.
    private static final int MAX_INLINE_BYTES = 4 * 1024;

    private static final String IDS = "unnest(?) with ordinality as wanted (id, n)";
    private static final String IDENTITY =
            "n, found.id, tenant, subject, type, key, fingerprint_version, fingerprint, created_at";

    // Each "offset 0" keeps a join a look-up by primary key, whatever the statistics say.
    private static final String BY_ID = withState(IDENTITY, """
            %s, lateral (select * from onceward.commands where id = wanted.id offset 0) as found""".formatted(IDS));

    private static final String BY_KEY = withState(IDENTITY, """
            (select * from unnest(?::text[], ?::text[], ?::text[], ?::text[]) with ordinality) as wanted (k, t, s, ty, n),
            lateral (select * from onceward.commands where (key, tenant, subject, type) = (k, t, s, ty) offset 0) as found""");

    private static final String STATE_ONLY = withState("n", "(select * from %s) as found".formatted(IDS));

    private record Found(int position, CommandRecord record, boolean bodyLeftOut) {}

    @FunctionalInterface
    private interface Identifier<Q> {
        CommandRecord identify(Q question, ResultSet row) throws SQLException;
    }

    private final Database database;
    private final Questions<UUID, Optional<CommandRecord>> byId;
    private final Questions<ScopedKey, Optional<CommandRecord>> byKey;
    private final Questions<CommandRecord, Optional<CommandRecord>> again;

    public Records(Database database) {
        this.database = database;
        byId = questions(
                "look-up by id", BY_ID, Records::identityIn, ids -> List.of((Object) ids.toArray(UUID[]::new)));
        byKey = questions(
                "look-up by key",
                BY_KEY,
                Records::identityIn,
                keys -> List.of(
                        Columns.texts(keys, ScopedKey::key),
                        Columns.texts(keys, key -> key.caller().tenant()),
                        Columns.texts(keys, key -> key.caller().subject()),
                        Columns.texts(keys, ScopedKey::type)));
        again = questions(
                "look-up of states",
                STATE_ONLY,
                (known, row) -> known,
                known -> List.of((Object) Columns.uuids(known, CommandRecord::id)));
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

    /** Reads only what can have changed. */
    public List<CompletableFuture<Optional<CommandRecord>>> refresh(List<CommandRecord> known) {
        return again.askAll(known);
    }

    @Override
    public void close() {
        List.of(byId, byKey, again).forEach(Questions::close);
    }

    private static String withState(String columns, String found) {
        return """
                select %s, completed_at,
                       coalesce(outcome.state, open.state) as state, coalesce(outcome.attempts, open.attempts) as attempts,
                       length(body) as body_bytes, case when length(body) <= %d then body end as body
                from %s
                left join lateral (select * from onceward.outcomes where id = found.id offset 0) as outcome on true
                left join lateral (select state, attempts from onceward.unfinished
                                   where id = found.id and outcome.id is null offset 0) as open on true
                where coalesce(outcome.state, open.state) is not null
                """.formatted(columns, MAX_INLINE_BYTES, found);
    }

    private <Q> Questions<Q, Optional<CommandRecord>> questions(
            String name, String sql, Identifier<Q> identifier, Function<List<Q>, List<Object>> columns) {
        return new Questions<>(name, question -> 0, batch -> {
            List<Q> questions = batch.stream().map(Asked::question).toList();
            Database.RowReader<Found> reader = row -> {
                int position = row.getInt("n") - 1;
                CommandRecord record =
                        identifier.identify(questions.get(position), row).asIn(row);
                return new Found(position, record, row.getInt("body_bytes") > MAX_INLINE_BYTES);
            };
            for (Found found :
                    database.query(sql, reader, columns.apply(questions).toArray())) {
                CommandRecord record = found.bodyLeftOut() ? withLargeBody(found.record()) : found.record();
                batch.get(found.position()).answer().complete(Optional.of(record));
            }
            batch.forEach(asked -> asked.answer().complete(Optional.empty()));
        });
    }

    private CommandRecord withLargeBody(CommandRecord record) {
        String sql = "select body from onceward.outcomes where id = ? and body is not null";
        return database.query(sql, row -> record.withBody(row.getBytes("body")), record.id()).stream()
                .findAny()
                .orElse(record);
    }

    private static CommandRecord identityIn(Object question, ResultSet row) throws SQLException {
        return CommandRecord.pending(
                Rows.id(row), ScopedKey.from(row), Fingerprint.from(row), Rows.instant(row, "created_at"));
    }
}
