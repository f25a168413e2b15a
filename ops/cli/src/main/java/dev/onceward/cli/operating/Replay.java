package dev.onceward.cli.operating;

import dev.onceward.kafka.MessageHeaders;
import dev.onceward.schema.CallNotice;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Sorts messages by what their record says, and makes the unfinished commands due. */
final class Replay {

    private static final int PROGRESS_STEP = 250_000;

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

    void lookAt(List<ConsumerRecord<byte[], byte[]>> messages) {
        long before = count();
        List<Optional<UUID>> named = messages.stream()
                .filter(message -> message.headers().lastHeader(CallNotice.NUMBER) == null)
                .map(message -> new MessageHeaders(message).commandId())
                .toList();
        UUID[] ids = named.stream().flatMap(Optional::stream).toArray(UUID[]::new);
        Map<UUID, Boolean> isFinal = new HashMap<>();
        database.query(LOOK, row -> Map.entry(Rows.id(row), row.getBoolean("final")), ids, ids, ids)
                .forEach(record -> isFinal.put(record.getKey(), record.getValue()));

        for (Optional<UUID> id : named) {
            Optional<Boolean> record = id.map(isFinal::get);
            if (id.isEmpty()) {
                unreadable++;
            } else if (record.isEmpty()) {
                withoutRecord++;

            } else if (record.get()) {
                finished++;
            } else {
                unfinished++;
            }
        }
        if (count() / PROGRESS_STEP > before / PROGRESS_STEP) {
            System.err.println(count() + " messages so far");
        }
    }

    private long count() {
        return finished + unfinished + withoutRecord + unreadable;
    }

    void report() {
        System.out.println("Read " + count() + " messages.");
        System.out.println("  final: " + finished);
        System.out.println("  unfinished: " + unfinished);
        System.out.println("  no record: " + withoutRecord);
        System.out.println("  unreadable: " + unreadable);
    }
}
