package dev.onceward.schema.store;

import static java.util.Objects.requireNonNull;

import dev.onceward.handler.Caller;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.Fingerprint;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Columns;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/** Reads records. No read takes a lock, or waits for one. */
public final class RecordStore {
    // Larger bodies are fetched one at a time, which bounds a batch in bytes.
    private static final int MAX_INLINE_BYTES = 4 * 1024;
    private static final String BODY = "length(body) as body_bytes, case when length(body) <= %d then body end as body"
            .formatted(MAX_INLINE_BYTES);

    private static final String WHOLE = """
            select %s, fingerprint_version, fingerprint, %s
            from %%s
            %s
            where coalesce(outcome.state, open.state) is not null
            """.formatted(CommandView.COLUMNS, BODY, CommandView.JOINS);
    private static final String BY_ID =
            WHOLE.formatted("(select * from onceward.commands where id = any(:ids) offset 0) as command");
    private static final String BY_KEY = WHOLE.formatted("""
            (select unnest(:keys::text[]), unnest(:tenants::text[]), unnest(:subjects::text[]), unnest(:types::text[]))
              as wanted (k, t, s, ty),
            lateral (select * from onceward.commands where (key, tenant, subject, type) = (k, t, s, ty) offset 0) as command""");

    // Waiters' ids are neighbours, and have mostly just ended. So one walk along one index usually finds them all.
    private static final String STATES = """
            with wanted as materialized (
              select :ids::uuid[] as ids
            ), ended as materialized (
              select id, completed_at, state, attempts, %s
              from onceward.outcomes where id = any((select ids from wanted)::uuid[])
            )
            select * from ended
            union all
            select id, null, state, attempts, null, null from onceward.unfinished
            where id = any((select ids from wanted)::uuid[]) and (select count(*) from ended) < (select cardinality(ids) from wanted)
            """.formatted(BODY);

    private static final String LIST = """
            select id from onceward.unfinished
            where tenant = :tenant and subject = :subject and state = :state and id > :after %s
            order by id
            limit :limit
            """;
    private static final String LIST_PENDING = LIST.formatted("");
    // Repeating the index's condition lets a plan that is made for any state use it.
    private static final String LIST_IN_TROUBLE = LIST.formatted("and state <> 'pending'");

    private record Found(CommandRecord record, boolean bodyLeftOut) {}

    private final Database database;

    public RecordStore(Database database) {
        this.database = database;
    }

    /** Each of these three hands over one record at a time, so that large bodies are never in memory together. */
    public void findByIds(Collection<UUID> ids, Consumer<CommandRecord> found) {
        handOver(database.sql(BY_ID).param("ids", ids.toArray(UUID[]::new)).list(RecordStore::whole), found);
    }

    public void findByKeys(Collection<ScopedKey> keys, Consumer<CommandRecord> found) {
        handOver(
                database.sql(BY_KEY)
                        .param("keys", Columns.texts(keys, ScopedKey::key))
                        .param(
                                "tenants",
                                Columns.texts(keys, key -> key.caller().tenant()))
                        .param(
                                "subjects",
                                Columns.texts(keys, key -> key.caller().subject()))
                        .param("types", Columns.texts(keys, ScopedKey::type))
                        .list(RecordStore::whole),
                found);
    }

    /** Reads only what can have changed. */
    public void refresh(Map<UUID, CommandRecord> known, Consumer<CommandRecord> found) {
        handOver(
                database.sql(STATES)
                        .param("ids", known.keySet().toArray(UUID[]::new))
                        .list(row -> found(requireNonNull(known.get(Rows.id(row))), row)),
                found);
    }

    /** Nothing after the purge. */
    public Optional<byte[]> request(UUID id) {
        return database.sql("select request from onceward.commands where id = :id and request is not null")
                .param("id", id)
                .optional(row -> row.getBytes("request"));
    }

    /** The ids of a caller's commands in an unfinished state, in order. */
    public List<UUID> list(Caller caller, State state, UUID after, int limit) {
        return database.sql(state == State.PENDING ? LIST_PENDING : LIST_IN_TROUBLE)
                .param("tenant", caller.tenant())
                .param("subject", caller.subject())
                .param("state", state.word())
                .param("after", after)
                .param("limit", limit)
                .list(Rows::id);
    }

    private void handOver(List<Found> rows, Consumer<CommandRecord> found) {
        rows.forEach(row -> found.accept(row.bodyLeftOut() ? withLargeBody(row.record()) : row.record()));
    }

    private CommandRecord withLargeBody(CommandRecord record) {
        return database.sql("select body from onceward.outcomes where id = :id and body is not null")
                .param("id", record.id())
                .optional(row -> record.withBody(row.getBytes("body")))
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
