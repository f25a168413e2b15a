package dev.onceward.processor.retention;

import dev.onceward.schema.Interventions;
import dev.onceward.schema.RetentionSettings;
import dev.onceward.schema.background.Threads;
import dev.onceward.schema.database.Database;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;

/** Purges in two stages and in small transactions. It starts from outcomes, so it cannot touch an unfinished command. */
public final class Purge {
    private static final int BATCH_SIZE = 500;
    // Flat out, catching up would take a core from the commands. A fifth of one still purges thousands a second.
    private static final int REST_FACTOR = 4;

    private static final String DROP_RESULTS = """
            with expired as (
              select id from onceward.outcomes
              where body is not null and completed_at < now() - ?::interval
              order by completed_at
              limit ?
              for update skip locked
            ), requests as (
              update onceward.commands set request = null, traceparent = null
              where id = any(array(select id from expired))
            ), responses as (
              update onceward.evidence set response = null where command_id = any(array(select id from expired))
            )
            update onceward.outcomes set body = null where id = any(array(select id from expired))
            returning id
            """;

    // A contradiction stays until it is acknowledged, as its alert rests on it.
    private static final String DROP_KEYS = """
            with expired as (
              select id from onceward.outcomes
              where body is null and completed_at < now() - ?::interval
                and id <> all(array(select command_id from onceward.evidence where %s))
              order by completed_at
              limit ?
              for update skip locked
            ), keys as (
              delete from onceward.commands where id = any(array(select id from expired))
            ), evidence as (
              delete from onceward.evidence where command_id = any(array(select id from expired))
            ), calls as (
              delete from onceward.calls where command_id = any(array(select id from expired))
            ), interventions as (
              delete from onceward.interventions where command_id = any(array(select id from expired))
            )
            delete from onceward.outcomes where id = any(array(select id from expired))
            returning id
            """.formatted(Interventions.UNACKNOWLEDGED_CONTRADICTION);

    private final Database database;
    private final RetentionSettings retention;
    private final Counter results;
    private final Counter keys;

    public Purge(Database database, RetentionSettings retention, MeterRegistry meters) {
        this.database = database;
        this.retention = retention;
        results = meters.counter("onceward.purged", "stage", "results");
        keys = meters.counter("onceward.purged", "stage", "keys");
    }

    public void purgeWhatHasExpired() {
        boolean more = true;
        while (more && !Thread.currentThread().isInterrupted()) {
            boolean moreResults = purgeBatch(DROP_RESULTS, retention.results(), results);
            more = purgeBatch(DROP_KEYS, retention.keys(), keys) || moreResults;
        }
    }

    private boolean purgeBatch(String sql, Duration age, Counter purged) {
        long start = System.nanoTime();
        int count = database.change(sql, age, BATCH_SIZE);
        purged.increment(count);
        boolean more = count == BATCH_SIZE;
        if (more) {
            Threads.pause(Duration.ofNanos(System.nanoTime() - start).multipliedBy(REST_FACTOR));
        }
        return more;
    }
}
