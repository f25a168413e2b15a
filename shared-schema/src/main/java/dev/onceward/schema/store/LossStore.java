package dev.onceward.schema.store;

import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** The times that commits were found to be lost. Each raises an alert until an operator acknowledges it. */
public final class LossStore {
    /** A query for those that nobody has acknowledged. */
    public static final String UNACKNOWLEDGED = """
            select * from onceward.losses as loss
            where not exists (select from onceward.interventions where command_id = loss.id offset 0)
            """;

    // Several processes may notice the same one.
    private static final String NOTE = """
            insert into onceward.losses as loss (started_at, restored, doubted) values (pg_postmaster_start_time(), :restored, :doubted)
            on conflict (started_at) do update
            set restored = loss.restored + excluded.restored, doubted = loss.doubted + excluded.doubted
            returning id
            """;
    private static final String IS_NOTED = "select from onceward.losses where started_at = pg_postmaster_start_time()";

    /**
     * One loss.
     *
     * @param restored how many records were made again from the topic
     * @param doubted how many external commands were put in doubt
     */
    public record Loss(UUID id, Instant noticedAt, long restored, long doubted) {}

    private final Database database;

    public LossStore(Database database) {
        this.database = database.unchecked();
    }

    /** Notes that the server's present run lacks commits. */
    public UUID note(long restored, long doubted) {
        return database.sql(NOTE)
                .param("restored", restored)
                .param("doubted", doubted)
                .single(Rows::id);
    }

    /** Whether any process has noted that. */
    public boolean isNoted() {
        return database.change(IS_NOTED) > 0;
    }

    public List<Loss> unacknowledged() {
        return database.query(
                UNACKNOWLEDGED + "order by noticed_at",
                row -> new Loss(
                        Rows.id(row),
                        Rows.instant(row, "noticed_at"),
                        row.getLong("restored"),
                        row.getLong("doubted")));
    }
}
