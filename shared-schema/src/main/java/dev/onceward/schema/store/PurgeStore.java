package dev.onceward.schema.store;

import dev.onceward.schema.database.Database;
import java.time.Duration;

/** Drops what has expired. It starts from outcomes, so it cannot touch an unfinished command. */
public final class PurgeStore {
    private static final String DROP_RESULTS = """
            with expired as (
              select id from onceward.outcomes
              where body is not null and completed_at < now() - :age::interval
              order by completed_at
              limit :limit
              for update skip locked
            ), requests as (
              update onceward.commands set request = null, traceparent = null, trace_headers = null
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
              where body is null and completed_at < now() - :age::interval
                and id <> all(array(select command_id from onceward.evidence where %s))
              order by completed_at
              limit :limit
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
            """.formatted(EvidenceStore.UNACKNOWLEDGED_CONTRADICTION);

    private final Database database;

    public PurgeStore(Database database) {
        this.database = database;
    }

    /** Drops the bodies of at most that many commands. Returns how many. */
    public int dropResults(Duration age, int limit) {
        return database.sql(DROP_RESULTS)
                .param("age", age)
                .param("limit", limit)
                .count();
    }

    /** Drops the rest of at most that many commands, which frees their keys. Returns how many. */
    public int dropKeys(Duration age, int limit) {
        return database.sql(DROP_KEYS).param("age", age).param("limit", limit).count();
    }
}
