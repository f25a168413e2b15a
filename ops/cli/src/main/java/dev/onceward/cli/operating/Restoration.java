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

/** Makes lost records again from their messages. A message holds no outcome, so each waits for an operator. */
final class Restoration {

    private static final String RESTORE = """
            with restored as (
              insert into onceward.commands
                (id, tenant, subject, type, key, fingerprint_version, fingerprint, request, traceparent, created_at)
              select * from unnest(%s, ?::timestamptz[])
              on conflict do nothing
              returning id, tenant, subject, type, length(request) as request_bytes
            )
            insert into onceward.unfinished (id, tenant, subject, type, request_bytes, state, in_flight, last_error)
            select *, 'parked', false, 'Restored from the topic; it may have run before the database lost it' from restored
            returning id
            """.formatted(Submissions.ARRAYS);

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
        System.out.println("Restored " + restored + " commands. They wait for an operator: see ./onceward stuck.");
        System.out.println("  key conflicts: " + conflicts.size());
        System.out.println("  messages too incomplete to restore: " + incomplete);
    }
}
