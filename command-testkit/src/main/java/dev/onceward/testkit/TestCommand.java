package dev.onceward.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.onceward.engine.dispatch.Delivery;
import dev.onceward.handler.CommandType;
import dev.onceward.runtime.json.ResultReader;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.assertj.core.api.AssertProvider;
import org.jspecify.annotations.Nullable;

/** A recorded command. AssertJ's own {@code assertThat} takes it. */
public final class TestCommand<R> implements AssertProvider<CommandAssert<R>> {

    private static final String READ = """
            select state, attempts, last_error, null::bytea as body, run_at, now() from onceward.unfinished where id = ?
            union all
            select state, attempts, null, body, null, now() from onceward.outcomes where id = ?
            """;

    // The engine takes all times from the database, so moving a command's own back is the same as moving the clock on.
    private static final String AGE = """
            with passed as (select ?::interval as time), accepted as (
              update onceward.commands set created_at = created_at - time from passed where id = ?
            )
            update onceward.unfinished
            set run_at = run_at - time, publish_at = publish_at - time,
                call_ends_at = call_ends_at - time, in_doubt_since = in_doubt_since - time
            from passed where id = ?
            returning id
            """;

    record Snapshot(
            State state,
            int attempts,
            @Nullable String lastError,
            byte @Nullable [] body,
            @Nullable Duration dueIn) {}

    private final UUID id;
    private final CommandType<?, R> type;
    private final TestEngine engine;
    private final Database database;

    TestCommand(UUID id, CommandType<?, R> type, TestEngine engine, Database database) {
        this.id = id;
        this.type = type;
        this.engine = engine;
        this.database = database;
    }

    /** Also the reference that an external call carries. */
    public UUID id() {
        return id;
    }

    public State state() {
        return snapshot().state();
    }

    /** The stored result. It fails the test if the command has not succeeded. */
    public R result() {
        assertThat().hasSucceeded();
        return ResultReader.read(requireNonNull(snapshot().body()), type.result());
    }

    /** Delivers its message, for the first time or again. */
    public TestCommand<R> deliver() {
        engine.deliverTogether(this);
        return this;
    }

    /** Lets time pass for this command, and delivers it each time that it falls due on the way. */
    public TestCommand<R> advance(Duration time) {
        Duration left = time;
        for (Duration dueIn = snapshot().dueIn();
                dueIn != null && dueIn.compareTo(left) <= 0;
                dueIn = snapshot().dueIn()) {
            // A second at least, so that a command that stays due cannot stop the clock.
            Duration step = Collections.max(List.of(dueIn, Collections.min(List.of(Duration.ofSeconds(1), left))));
            database.change(AGE, step, id, id);
            left = left.minus(step);
            deliver();
            if (left.isZero()) {
                break;
            }
        }
        database.change(AGE, left, id, id);
        return this;
    }

    @Override
    public CommandAssert<R> assertThat() {
        return new CommandAssert<>(this);
    }

    @Override
    public String toString() {
        Snapshot now = snapshot();
        byte[] body = now.body();
        return "%s %s, %s after %d attempts: %s"
                .formatted(
                        type.name(),
                        id,
                        now.state().word(),
                        now.attempts(),
                        body != null ? new String(body, UTF_8) : requireNonNullElse(now.lastError(), "no error"));
    }

    Delivery delivery() {
        return new Delivery(id, type.name(), 0, false, false);
    }

    Snapshot snapshot() {
        return database.queryOne(READ, TestCommand::read, id, id);
    }

    private static Snapshot read(ResultSet row) throws SQLException {
        Instant runAt = Rows.instantOrNull(row, "run_at");
        return new Snapshot(
                State.of(row.getString("state")),
                row.getInt("attempts"),
                row.getString("last_error"),
                row.getBytes("body"),
                runAt == null ? null : Duration.between(Rows.instant(row, "now"), runAt));
    }
}
