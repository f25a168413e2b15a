package dev.onceward.intake.records;

import dev.onceward.schema.CommandRecord;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** The committed records, which can be waited for: the database, or a cache in front of it. */
public interface RecordSource extends Records {
    /** Completes with the final record, or with the latest one when the patience has run out. */
    CompletableFuture<CommandRecord> await(CommandRecord record, Duration patience);
}
