package dev.onceward.schema.store;

import dev.onceward.schema.CommandMessage;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.Submission;
import dev.onceward.schema.database.Columns;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.NamedStatement;
import dev.onceward.schema.database.Rows;
import java.sql.Array;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** Makes records. The unique key decides every race, in any number of processes. */
public final class SubmissionStore {
    /** How long after its publishing a message may take to be on the topic. Only then can it count as lost. */
    public static final Duration PUBLISHING_GRACE = Duration.ofSeconds(5);

    /** The columns of {@code onceward.commands} that {@link #ROWS} fills. */
    static final String COLUMNS =
            "id, tenant, subject, type, key, fingerprint_version, fingerprint, request, traceparent, trace_headers";

    /** Gives the rows whose parameters {@link #bind} fills. In a select list, {@code unnest} stores no copy. */
    static final String ROWS = """
            select unnest(:ids::uuid[]), unnest(:tenants::text[]), unnest(:subjects::text[]), unnest(:types::text[]),
                   unnest(:keys::text[]), unnest(:versions::int[]), unnest(:fingerprints::bytea[]),
                   unnest(:requests::bytea[]), unnest(:traceparents::text[]), unnest(:traceHeaders::text[])""";

    // The rows go in by key, because two batches that insert the same keys in opposite orders deadlock.
    private static final Comparator<ScopedKey> KEY_ORDER = Comparator.comparing(ScopedKey::key)
            .thenComparing(key -> key.caller().tenant())
            .thenComparing(key -> key.caller().subject())
            .thenComparing(ScopedKey::type);

    // Nothing but the purge changes a row of onceward.commands, so a conflict never waits for a processor.
    private static final String RECORD = """
            with recorded as (
              insert into onceward.commands (%s, created_at)
              %s, statement_timestamp() from set_config('lock_timeout', :lockWait, true)
              on conflict (key, tenant, subject, type) do nothing
              returning id, tenant, subject, type, length(request) as request_bytes
            ), queued as (
              insert into onceward.unfinished (id, tenant, subject, type, request_bytes, state, run_at, in_flight, publish_at)
              select id, tenant, subject, type, request_bytes, 'pending', statement_timestamp(), :inFlight,
                     (select statement_timestamp() + :publishAfter::interval)
              from recorded
            )
            select statement_timestamp() as created_at,
                   case when count(*) < :count then coalesce(array_agg(id), '{}') end as unless_all
            from recorded
            """.formatted(COLUMNS, ROWS);

    // As long as any of our statements may take.
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(3);

    private final Database database;

    public SubmissionStore(Database database) {
        this.database = database;
    }

    /**
     * Commits a pending record for each submission whose key is free.
     *
     * @return their messages, which the caller should publish at once
     */
    public List<CommandMessage> record(List<Submission> batch) {
        return record(batch, LONGEST_WAIT);
    }

    /** The same. It fails with a lock timeout if an open transaction holds one of the keys for longer than given. */
    public List<CommandMessage> record(List<Submission> batch, Duration lockWait) {
        List<CommandMessage> made = insert(batch, lockWait, true);
        if (!made.isEmpty()) {
            database.recentCommits().recorded(made.get(0).submission().id());
        }
        return made;
    }

    /** Makes a record in the caller's transaction, if its key is free. Once that commits, the record is due for the relay. */
    public Optional<CommandRecord> recordInTransaction(Submission submission) {
        return insert(List.of(submission), LONGEST_WAIT, false).stream()
                .map(CommandRecord::justMade)
                .findAny();
    }

    private List<CommandMessage> insert(List<Submission> batch, Duration lockWait, boolean callerPublishes) {
        Map<ScopedKey, Submission> firstOfKey = new TreeMap<>(KEY_ORDER);
        batch.forEach(submission -> firstOfKey.putIfAbsent(submission.key(), submission));
        List<Submission> sent = List.copyOf(firstOfKey.values());
        return bind(database.sql(RECORD), sent)
                .param("lockWait", Long.toString(lockWait.toMillis()))
                .param("inFlight", callerPublishes)
                .param("publishAfter", callerPublishes ? PUBLISHING_GRACE : Duration.ZERO)
                .param("count", sent.size())
                .single(row -> {
                    Instant createdAt = Rows.instant(row, "created_at");
                    Array some = row.getArray("unless_all");
                    Set<UUID> recorded = some == null ? null : Set.of((UUID[]) some.getArray());
                    return sent.stream()
                            .filter(submission -> recorded == null || recorded.contains(submission.id()))
                            .map(submission -> CommandMessage.first(submission, createdAt))
                            .toList();
                });
    }

    static NamedStatement bind(NamedStatement statement, List<Submission> batch) {
        return statement
                .param("ids", Columns.uuids(batch, Submission::id))
                .param("tenants", Columns.texts(batch, s -> s.key().caller().tenant()))
                .param("subjects", Columns.texts(batch, s -> s.key().caller().subject()))
                .param("types", Columns.texts(batch, s -> s.key().type()))
                .param("keys", Columns.texts(batch, s -> s.key().key()))
                .param("versions", Columns.ints(batch, s -> s.fingerprint().version()))
                .param("fingerprints", Columns.bytes(batch, s -> s.fingerprint().digest()))
                .param("requests", Columns.bytes(batch, Submission::request))
                .param("traceparents", Columns.texts(batch, s -> s.trace().traceparent()))
                .param("traceHeaders", Columns.texts(batch, s -> s.trace().othersAsJson()));
    }
}
