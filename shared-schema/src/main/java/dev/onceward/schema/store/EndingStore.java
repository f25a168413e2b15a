package dev.onceward.schema.store;

import dev.onceward.schema.Ending;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Columns;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.springframework.util.Assert;

/** The one place where a command ends, whether a handler, its caller or an operator has decided. */
public final class EndingStore {

    // If a handler swallowed an SQL error, this fails too. A bare commit would roll back and report nothing.
    private static final String END = """
            with batch as materialized (
              select :ids::uuid[] as ids
            ), ended as (
              delete from onceward.unfinished where id = any((select ids from batch)::uuid[]) and state = :expected returning 1
            ), stored as (
              insert into onceward.outcomes (id, attempts, state, body)
              select unnest(ids), unnest(:attempts::int[]), unnest(:states::text[]), unnest(:bodies::bytea[]) from batch
            )
            select count(*), statement_timestamp() as completed_at from ended
            """;

    /** A command, and how it ends. */
    public record Finished(UUID id, int attempts, Ending ending) {}

    private final Database database;
    private final Consumer<List<UUID>> wakeWaiters;

    /**
     * The second argument is called inside the transaction, and must wake nobody before its commit. */
    public EndingStore(Database database, Consumer<List<UUID>> wakeWaiters) {
        this.database = database;
        this.wakeWaiters = wakeWaiters;
    }

    /** Joins the transaction that has locked the commands in the expected state. Returns the time of their outcomes. */
    public Instant end(List<Finished> commands, State expected) {
        UUID[] ids = Columns.uuids(commands, Finished::id);
        Instant completedAt = database.sql(END)
                .param("ids", ids)
                .param("expected", expected.word())
                .param("attempts", Columns.ints(commands, Finished::attempts))
                .param(
                        "states",
                        Columns.texts(
                                commands, command -> command.ending().state().word()))
                .param(
                        "bodies",
                        Columns.bytes(commands, command -> command.ending().body()))
                .single(row -> {
                    Assert.state(row.getInt("count") == ids.length, "A claimed command was no longer unfinished");
                    return Rows.instant(row, "completed_at");
                });
        Database.afterCommit(() -> database.recentCommits().ended(ids[0]));
        wakeWaiters.accept(Arrays.asList(ids));
        return completedAt;
    }
}
