package dev.onceward.schema;

import dev.onceward.schema.database.Columns;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Makes records. The unique key decides every race, in any number of processes. */
public final class Submissions {
    /** How long after its publishing a message may take to be on the topic. Only then can it count as lost. */
    public static final Duration PUBLISHING_GRACE = Duration.ofSeconds(5);

    /** The parameters that {@link #columns} fills. */
    public static final String ARRAYS =
            "?::uuid[], ?::text[], ?::text[], ?::text[], ?::text[], ?::int[], ?::bytea[], ?::bytea[], ?::text[]";

    // The rows go in by key, because two batches that insert the same keys in opposite orders deadlock.
    // Nothing but the purge changes a row of onceward.commands, so a conflict never waits for a processor.
    private static final String RECORD = """
            with submitted as (
              select * from unnest(%s)
                as s (id, tenant, subject, type, key, fingerprint_version, fingerprint, request, traceparent)
            ), recorded as (
              insert into onceward.commands (id, tenant, subject, type, key, fingerprint_version, fingerprint, request, traceparent)
              select * from submitted order by key collate "C", tenant collate "C", subject collate "C", type collate "C", id
              on conflict (key, tenant, subject, type) do nothing
              returning id, tenant, subject, type, length(request) as request_bytes
            ), queued as (
              insert into onceward.unfinished (id, tenant, subject, type, request_bytes, state, run_at, in_flight, publish_at)
              select id, tenant, subject, type, request_bytes, 'pending', now(), true, now() + '%s' from recorded
              returning id
            )
            select now() as created_at, array(select id from queued) as ids
            """.formatted(ARRAYS, PUBLISHING_GRACE);

    private final Database database;

    public Submissions(Database database) {
        this.database = database;
    }

    /**
     * Commits a pending record for each submission whose key is free.
     *
     * @return their messages, which the caller should publish at once
     */
    public List<CommandMessage> record(List<Submission> batch) {
        return database.queryOne(
                RECORD,
                row -> {
                    Instant createdAt = Rows.instant(row, "created_at");
                    Set<UUID> recorded = Set.of((UUID[]) row.getArray("ids").getArray());
                    return batch.stream()
                            .filter(submission -> recorded.contains(submission.id()))
                            .map(submission -> new CommandMessage(submission, createdAt, 0))
                            .toList();
                },
                columns(batch).toArray());
    }

    /** Id, tenant, subject, type, key, fingerprint version, fingerprint, request and traceparent. */
    public static List<Object> columns(List<Submission> batch) {
        return List.of(
                Columns.uuids(batch, Submission::id),
                Columns.texts(batch, s -> s.key().caller().tenant()),
                Columns.texts(batch, s -> s.key().caller().subject()),
                Columns.texts(batch, s -> s.key().type()),
                Columns.texts(batch, s -> s.key().key()),
                Columns.ints(batch, s -> s.fingerprint().version()),
                Columns.bytes(batch, s -> s.fingerprint().digest()),
                Columns.bytes(batch, Submission::request),
                Columns.texts(batch, Submission::traceparent));
    }
}
