package dev.onceward.cli.operating;

import dev.onceward.kafka.MessageHeaders;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Sorts messages by what their record says, and makes the unfinished commands due. */
final class Replay {

    // What waits for an operator goes on waiting, and no lease is cut short.
    private static final String LOOK = """
            with hurried as (
              update onceward.unfinished set run_at = least(run_at, now()), publish_at = now(), in_flight = false
              where id = any(array(select id from onceward.unfinished
                                   where id = any(?) and run_at is not null and lease is null
                                   for update skip locked))
            )
            select id, true as final from onceward.outcomes where id = any(?)
            union all
            select id, false from onceward.unfinished where id = any(?)
            """;

    private final Database database;
    private long finished;
    private long unfinished;
    private long withoutRecord;
    private long unreadable;

    Replay(Database database) {
        this.database = database;
    }

    /** Returns the messages that have no record. */
    List<ConsumerRecord<byte[], byte[]>> lookAt(List<ConsumerRecord<byte[], byte[]>> messages) {
        List<Optional<UUID>> named = messages.stream()
                .map(message -> new MessageHeaders(message).commandId())
                .toList();
        UUID[] ids = named.stream().flatMap(Optional::stream).toArray(UUID[]::new);
        Map<UUID, Boolean> isFinal = new HashMap<>();
        database.query(LOOK, row -> Map.entry(Rows.id(row), row.getBoolean("final")), ids, ids, ids)
                .forEach(record -> isFinal.put(record.getKey(), record.getValue()));

        List<ConsumerRecord<byte[], byte[]>> orphans = new ArrayList<>();
        for (int i = 0; i < messages.size(); i++) {
            Optional<Boolean> record = named.get(i).map(isFinal::get);
            if (named.get(i).isEmpty()) {
                unreadable++;
            } else if (record.isEmpty()) {
                withoutRecord++;
                orphans.add(messages.get(i));
            } else if (record.get()) {
                finished++;
            } else {
                unfinished++;
            }
        }
        return orphans;
    }

    void report() {
        System.out.println("Read " + (finished + unfinished + withoutRecord + unreadable) + " messages.");
        System.out.println("  final: " + finished);
        System.out.println("  unfinished: " + unfinished);
        System.out.println("  no record: " + withoutRecord);
        System.out.println("  unreadable: " + unreadable);
    }
}
