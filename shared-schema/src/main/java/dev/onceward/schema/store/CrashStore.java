package dev.onceward.schema.store;

import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import java.util.List;
import java.util.UUID;

/** Counts the runs of a command that began and never ended. Any other ending of a run sets the count back to 0. */
public final class CrashStore {

    private static final String MARK = """
            with due as (
              select id, crashes from onceward.unfinished
              where id = any(:ids) and run_at <= now()
              order by id
              for update skip locked
            ), marked as (
              update onceward.unfinished set crashes = 1 where id = any(array(select id from due where crashes = 0))
            )
            select id from due where crashes > 0
            """;

    private static final String MARK_AGAIN = """
            update onceward.unfinished set crashes = crashes + 1
            where id = (select id from onceward.unfinished where id = :id and run_at <= now() for update skip locked)
            returning id
            """;

    // The first crash does not count towards the limit: the command ran beside others, which may have caused it.
    private static final String PARK_IF_GUILTY = """
            update onceward.unfinished
            set state = case when state = 'pending' then 'parked' else 'awaiting_verification' end,
                attempts = attempts + crashes, crashes = 0, run_at = null, publish_at = null,
                last_error = 'The process ended each time that it ran this command'
            where id = (select id from onceward.unfinished
                        where id = :id and run_at <= now() and crashes > :maxCrashes for update skip locked)
            returning id
            """;

    private final Database database;

    public CrashStore(Database database) {
        this.database = database;
    }

    /** Marks the commands as about to run. Returns those that an earlier process had marked already. */
    public List<UUID> mark(UUID[] ids) {
        return database.sql(MARK).param("ids", ids).list(Rows::id);
    }

    public boolean markAgain(UUID id) {
        return database.sql(MARK_AGAIN).param("id", id).count() == 1;
    }

    public boolean parkIfGuilty(UUID id, int maxCrashes) {
        return database.sql(PARK_IF_GUILTY)
                        .param("id", id)
                        .param("maxCrashes", maxCrashes)
                        .count()
                == 1;
    }
}
