package dev.onceward.api.records;

import static java.util.Objects.requireNonNull;

import dev.onceward.api.records.Questions.Asked;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.database.Columns;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import dev.onceward.schema.json.Fingerprint;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds records by id and by key. No read takes a lock, or waits for one. */
public final class Records implements AutoCloseable {
    // Larger bodies are fetched one at a time, which bounds a batch in bytes.
    private static final int MAX_INLINE_BYTES = 4 * 1024;
    private static final String BODY = "length(body) as body_bytes, case when length(body) <= %d then body end as body"
            .formatted(MAX_INLINE_BYTES);

    // Each "offset 0" keeps a join a look-up by primary key, whatever the statistics say.
    private static final String WHOLE = """
            select found.id, tenant, subject, type, key, fingerprint_version, fingerprint, created_at, completed_at,
                   coalesce(outcome.state, open.state) as state, coalesce(outcome.attempts, open.attempts) as attempts, %s
            from %s
            left join lateral (select * from onceward.outcomes where id = found.id offset 0) as outcome on true
            left join lateral (select state, attempts from onceward.unfinished
                               where id = found.id and outcome.id is null offset 0) as open on true
            where coalesce(outcome.state, open.state) is not null
            """;
    private static final String BY_ID =
            WHOLE.formatted(BODY, "(select * from onceward.commands where id = any(?) offset 0) as found");
    private static final String BY_KEY = WHOLE.formatted(BODY, """
            (select unnest(?::text[]), unnest(?::text[]), unnest(?::text[]), unnest(?::text[])) as wanted (k, t, s, ty),
            lateral (select * from onceward.commands where (key, tenant, subject, type) = (k, t, s, ty) offset 0) as found""");

    // Waiters' ids are neighbours, and have mostly just ended. So one walk along one index usually finds them all.
    private static final String STATES = """
            with wanted as materialized (
              select ?::uuid[] as ids
            ), ended as materialized (
              select id, completed_at, state, attempts, %s
              from onceward.outcomes where id = any((select ids from wanted)::uuid[])
            )
            select * from ended
            union all
            select id, null, state, attempts, null, null from onceward.unfinished
            where id = any((select ids from wanted)::uuid[]) and (select count(*) from ended) < (select cardinality(ids) from wanted)
            """.formatted(BODY);

    private record Found(CommandRecord record, boolean bodyLeftOut) {}

    private final Database database;
    private final Questions<UUID, Optional<CommandRecord>> byId =
            questions("look-up by id", id -> id, CommandRecord::id, this::withIds);
    private final Questions<ScopedKey, Optional<CommandRecord>> byKey =
            questions("look-up by key", key -> key, CommandRecord::key, this::withKeys);
    private final Questions<CommandRecord, Optional<CommandRecord>> again =
            questions("look-up of states", CommandRecord::id, CommandRecord::id, this::statesOf);

    public Records(Database database) {
        this.database = database;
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

    /** Questions with the same name are asked once. */
    private <Q, N> Questions<Q, Optional<CommandRecord>> questions(
            String job,
            Function<Q, N> nameOfQuestion,
            Function<CommandRecord, N> nameOfRecord,
            Function<Map<N, Q>, List<Found>> statement) {
        return new Questions<>(job, question -> 0, batch -> {
            Map<N, List<Asked<Q, Optional<CommandRecord>>>> askers =
                    batch.stream().collect(Collectors.groupingBy(asked -> nameOfQuestion.apply(asked.question())));
            Map<N, Q> distinct = new HashMap<>();
            askers.forEach((name, alike) -> distinct.put(name, alike.get(0).question()));
            for (Found found : statement.apply(distinct)) {
                var record = Optional.of(found.bodyLeftOut() ? withLargeBody(found.record()) : found.record());
                askers.getOrDefault(nameOfRecord.apply(found.record()), List.of())
                        .forEach(asked -> asked.answer().complete(record));
            }
            batch.forEach(asked -> asked.answer().complete(Optional.empty()));
        });
    }

    private List<Found> withIds(Map<UUID, UUID> ids) {
        return database.query(BY_ID, Records::whole, (Object) ids.keySet().toArray(UUID[]::new));
    }

    private List<Found> withKeys(Map<ScopedKey, ScopedKey> keys) {
        return database.query(
                BY_KEY,
                Records::whole,
                Columns.texts(keys.keySet(), ScopedKey::key),
                Columns.texts(keys.keySet(), key -> key.caller().tenant()),
                Columns.texts(keys.keySet(), key -> key.caller().subject()),
                Columns.texts(keys.keySet(), ScopedKey::type));
    }

    private List<Found> statesOf(Map<UUID, CommandRecord> known) {
        return database.query(STATES, row -> found(requireNonNull(known.get(Rows.id(row))), row), (Object)
                known.keySet().toArray(UUID[]::new));
    }

    private CommandRecord withLargeBody(CommandRecord record) {
        String sql = "select body from onceward.outcomes where id = ? and body is not null";
        return database.query(sql, row -> record.withBody(row.getBytes("body")), record.id()).stream()
                .findAny()
                .orElse(record);
    }

    private static Found whole(ResultSet row) throws SQLException {
        return found(
                CommandRecord.pending(
                        Rows.id(row), ScopedKey.from(row), Fingerprint.from(row), Rows.instant(row, "created_at")),
                row);
    }

    private static Found found(CommandRecord command, ResultSet row) throws SQLException {
        return new Found(command.asIn(row), row.getInt("body_bytes") > MAX_INLINE_BYTES);
    }
}
