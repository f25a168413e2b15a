package dev.onceward.schema.store;

import dev.onceward.schema.CallNotice;
import dev.onceward.schema.CommandMessage;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.database.Columns;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Makes lost records again from their messages. A message holds no outcome, so each waits for an operator. */
public final class Restoration {
    // Keeps each statement well within its time limit.
    private static final int DOUBT_BATCH = 2_000;

    private static final String WITHOUT_RECORD = """
            select unnest(:ids::uuid[]) as id except select id from onceward.commands where id = any(:ids)
            """;
    private static final String RESTORE = """
            with restored as (
              insert into onceward.commands (%s, created_at)
              %s, unnest(:times::timestamptz[])
              on conflict do nothing
              returning id, tenant, subject, type, length(request) as request_bytes, created_at
            )
            insert into onceward.unfinished (id, tenant, subject, type, request_bytes, in_doubt_since, state, in_flight, last_error)
            select *, 'parked', false, 'Restored from the topic; it may have run before the database lost it' from restored
            returning id
            """.formatted(SubmissionStore.COLUMNS, SubmissionStore.ROWS);
    // The list of external types may have been lost too.
    private static final String RESTORE_CALL = """
            with notice (command_id, number, started_at) as (
              values (:id::uuid, :number::int, :at::timestamptz)
            ), unknown as (
              update onceward.unfinished set calls = number from notice where id = command_id and calls < number
              returning type
            ), listed as (
              insert into onceward.external_types select type from unknown on conflict do nothing
            ), shown as (
              insert into onceward.calls select notice.* from notice, unknown on conflict do nothing
            )
            select from unknown
            """;
    private static final String FORGOTTEN_CALLS = """
            select place from unnest(:ids::uuid[], :numbers::int[]) with ordinality as notice (command_id, number, place)
            where number > (select calls from onceward.unfinished where id = command_id)
            order by place
            """;
    // Whatever the database shows of an external command, its call may have been made since. Only a provider's own
    // word still holds.
    private static final String DOUBT_EXTERNAL = """
            with batch as (
              select id from onceward.unfinished where id > :after order by id limit :limit
            ), doubted as (
              update onceward.unfinished
              set state = 'awaiting_verification', run_at = null, publish_at = null, in_flight = false,
                  in_doubt_since = coalesce(in_doubt_since, (select created_at from onceward.commands where id = unfinished.id)),
                  call_ends_at = now(), lease = null, resend_allowed = false,
                  decided_by = null, decision_state = null, decision_body = null,
                  last_error = 'The database lost commits; the provider may have been called in that time'
              where id = any(array(select id from batch))
                and type in (select type from onceward.external_types) and %s
              returning id
            )
            select id, (select count(*) from doubted) from batch order by id desc limit 1
            """.formatted(Transition.DOUBT_AFTER_LOSS.guard());

    private final Database database;
    private final Map<UUID, ScopedKey> conflicts = new LinkedHashMap<>();
    private long restored;
    private long restoredCalls;

    public Restoration(Database database) {
        this.database = database.unchecked();
    }

    public Set<UUID> withoutRecord(Collection<UUID> ids) {
        return Set.copyOf(database.sql(WITHOUT_RECORD)
                .param("ids", ids.toArray(UUID[]::new))
                .list(Rows::id));
    }

    /** Takes messages that have no record, and overwrites none. */
    public void restore(Collection<CommandMessage> orphans) {
        Map<UUID, CommandMessage> left = new LinkedHashMap<>();
        orphans.forEach(message -> left.putIfAbsent(message.submission().id(), message));
        List<UUID> made = SubmissionStore.bind(
                        database.sql(RESTORE),
                        left.values().stream().map(CommandMessage::submission).toList())
                .param(
                        "times",
                        Columns.texts(
                                left.values(), message -> message.createdAt().toString()))
                .list(Rows::id);
        restored += made.size();
        made.forEach(left::remove);
        left.forEach((id, message) -> conflicts.put(id, message.submission().key()));
    }

    /** Puts the calls that a record does not know of back into it. */
    public void restoreCalls(List<CallNotice> notices) {
        List<CallNotice> forgotten = database.sql(FORGOTTEN_CALLS)
                .param("ids", Columns.uuids(notices, CallNotice::commandId))
                .param("numbers", Columns.ints(notices, CallNotice::number))
                .list(row -> notices.get(row.getInt("place") - 1));
        for (CallNotice notice : forgotten) {
            restoredCalls += database.sql(RESTORE_CALL)
                    .param("id", notice.commandId())
                    .param("number", notice.number())
                    .param("at", notice.at())
                    .count();
        }
    }

    /** Returns how many now await verification. */
    public long doubtExternalCommands() {
        long doubted = 0;
        List<Map.Entry<UUID, Long>> last = List.of(Map.entry(new UUID(0, 0), 0L));
        while (!last.isEmpty()) {
            doubted += last.get(0).getValue();
            last = database.sql(DOUBT_EXTERNAL)
                    .param("after", last.get(0).getKey())
                    .param("limit", DOUBT_BATCH)
                    .list(row -> Map.entry(Rows.id(row), row.getLong("count")));
        }
        return doubted;
    }

    /** Whether the messages so far have shown a commit that the database lacked. */
    public boolean hasFoundLoss() {
        return restored > 0 || restoredCalls > 0;
    }

    public long restored() {
        return restored;
    }

    /** The lost commands that were left out, as another record has taken their key. */
    public Map<UUID, ScopedKey> conflicts() {
        return Collections.unmodifiableMap(conflicts);
    }
}
