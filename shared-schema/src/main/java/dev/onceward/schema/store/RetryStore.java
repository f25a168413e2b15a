package dev.onceward.schema.store;

import dev.onceward.schema.Backoff;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Puts a command's next try on its record. The relay publishes it when that is due. */
public final class RetryStore {

    // "run_at <= now()" makes a repeat harmless, should the acknowledgement be lost. Doubt is never hidden by parking.
    private static final String FAIL = """
            update onceward.unfinished
            set attempts = attempts + 1, crashes = 0, free_retries = 0, last_error = :error, in_flight = false,
                (state, run_at, publish_at) = (
                  select case when state <> 'pending' then 'awaiting_verification' when next is null then 'parked' else state end, next, next
                  from (select case when attempts + 1 < :maxAttempts then now() + %s end as next offset 0) as backoff)
            where id = :id and run_at <= now()
            returning state
            """.formatted(Pauses.doublingWith("attempts"));

    private static final String POSTPONE = """
            update onceward.unfinished
            set crashes = 0, free_retries = free_retries + 1, last_error = :error, in_flight = false, publish_at = now() + %s
            where id = (select id from onceward.unfinished where id = :id and run_at <= now() for update skip locked)
            returning free_retries
            """.formatted(Pauses.doublingWith("free_retries"));

    private static final String LEAVE = """
            update onceward.unfinished
            set crashes = 0, in_flight = false, publish_at = now() + %s,
                last_error = case when last_error is null then :reason
                                  when starts_with(last_error, :reason) then last_error
                                  else left(:reason || '. Before that: ' || last_error, 4000) end
            where id = any(array(select id from onceward.unfinished
                                 where id = any(:ids) and type <> all(:exceptTypes::text[]) and run_at <= now()
                                 for update skip locked))
            returning id
            """.formatted(Pauses.GROWING_WITH_AGE);

    private static final String PUBLISH_LATER = """
            update onceward.unfinished set in_flight = false, publish_at = now() + %s
            where id = any(array(select id from onceward.unfinished where id = any(:ids) and run_at <= now() for update skip locked))
            returning id
            """.formatted(Pauses.GROWING_WITH_AGE);

    private final Database database;

    public RetryStore(Database database) {
        this.database = database;
    }

    /** Counts an attempt. Returns the command's new state, unless it was not due. */
    public Optional<State> fail(UUID id, String error, int maxAttempts, Backoff backoff) {
        return Pauses.bind(database.sql(FAIL), backoff)
                .param("id", id)
                .param("error", error)
                .param("maxAttempts", maxAttempts)
                .optional(row -> State.of(row.getString("state")));
    }

    /** Counts no attempt. Returns how often in a row that has happened, or 0 if the command was not due. */
    public int postpone(UUID id, String error, Backoff backoff) {
        return Pauses.bind(database.sql(POSTPONE), backoff)
                .param("id", id)
                .param("error", error)
                .optional(row -> row.getInt("free_retries"))
                .orElse(0);
    }

    /** Leaves commands for a processor of another release, and keeps their earlier errors. Returns those that it left. */
    public List<UUID> leave(UUID[] ids, String reason, Set<String> exceptTypes, Backoff backoff) {
        return Pauses.bind(database.sql(LEAVE), backoff)
                .param("ids", ids)
                .param("reason", reason)
                .param("exceptTypes", exceptTypes.toArray(String[]::new))
                .list(Rows::id);
    }

    /** They stay due, and get another message in case they have not run by then. Returns how many. */
    public int publishLater(UUID[] ids, Backoff backoff) {
        return Pauses.bind(database.sql(PUBLISH_LATER), backoff)
                .param("ids", ids)
                .count();
    }
}
