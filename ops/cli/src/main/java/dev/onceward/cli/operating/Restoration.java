package dev.onceward.cli.operating;

import static java.util.Objects.requireNonNullElse;

import dev.onceward.kafka.MessageHeaders;
import dev.onceward.schema.CommandMessage;
import dev.onceward.schema.Submissions;
import dev.onceward.schema.database.Columns;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import dev.onceward.schema.json.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Makes lost records again from their messages. A message holds no outcome, so each waits for an operator. */
final class Restoration {

    private static final String RESTORE = """
            with restored as (
              insert into onceward.commands
                (id, tenant, subject, type, key, fingerprint_version, fingerprint, request, traceparent, created_at)
              %s, unnest(?::timestamptz[])
              on conflict do nothing
              returning id, tenant, subject, type, length(request) as request_bytes, created_at
            )
            insert into onceward.unfinished (id, tenant, subject, type, request_bytes, in_doubt_since, state, in_flight, last_error)
            select *, 'parked', false, 'Restored from the topic; it may have run before the database lost it' from restored
            returning id
            """.formatted(Submissions.ROWS);

    // Whatever the database shows of an external command, its call may have been made since. Only a provider's own
    // word still holds.
    private static final String DOUBT_EXTERNAL = """
            with doubted as (
              update onceward.unfinished as open
              set state = 'awaiting_verification', run_at = null, publish_at = null, in_flight = false,
                  in_doubt_since = coalesce(in_doubt_since, (select created_at from onceward.commands where id = open.id)),
                  call_ends_at = now(), lease = null, resend_allowed = false,
                  decided_by = null, decision_state = null, decision_body = null,
                  last_error = 'The database was restored; the provider may have been called since'
              where type in (select type from onceward.external_types) and decided_by is distinct from 'provider'
              returning id
            )
            select count(*) from doubted
            """;

    private final Database database;
    private final Set<UUID> conflicts = new HashSet<>();
    private long restored;
    private long incomplete;

    Restoration(Database database) {
        this.database = database;
    }

    void restore(List<ConsumerRecord<byte[], byte[]>> orphans) {
        Map<UUID, CommandMessage> whole = new LinkedHashMap<>();
        for (ConsumerRecord<byte[], byte[]> orphan : orphans) {
            Optional<CommandMessage> message = CommandMessage.read(
                    new MessageHeaders(orphan)::text, requireNonNullElse(orphan.value(), new byte[0]));
            message.ifPresentOrElse(read -> whole.putIfAbsent(read.submission().id(), read), () -> incomplete++);
        }
        List<Object> columns = new ArrayList<>(Submissions.columns(
                whole.values().stream().map(CommandMessage::submission).toList()));
        columns.add(Columns.texts(whole.values(), message -> message.createdAt().toString()));
        List<UUID> made = database.query(RESTORE, Rows::id, columns.toArray());
        restored += made.size();
        made.forEach(whole::remove);
        whole.forEach((id, message) -> {
            if (conflicts.add(id)) {
                System.out.println("Key conflict: " + id + " was not restored, as another record has its key: "
                        + Json.MAPPER.writeValueAsString(message.submission().key()));
            }
        });
    }

    void finish() {
        // Not one of our usual statements: it may have a whole backlog to go through.
        long doubted = JdbcClient.create(database.dataSource())
                .sql(DOUBT_EXTERNAL)
                .query(Long.class)
                .single();
        System.out.println("Restored " + restored + " commands. They wait for an operator: see ./onceward stuck.");
        System.out.println("  external commands that now await verification: " + doubted);
        System.out.println("  key conflicts: " + conflicts.size());
        System.out.println("  messages too incomplete to restore: " + incomplete);
    }
}
