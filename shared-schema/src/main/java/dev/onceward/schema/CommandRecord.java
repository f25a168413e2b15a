package dev.onceward.schema;

import dev.onceward.schema.database.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A command as the database last showed it.
 *
 * @param completedAt present once it is final
 * @param body its result or problem; present from then until the purge
 */
public record CommandRecord(
        UUID id,
        ScopedKey key,
        Fingerprint fingerprint,
        Instant createdAt,
        State state,
        int attempts,
        @Nullable Instant completedAt,
        byte @Nullable [] body) {

    public static CommandRecord justMade(CommandMessage message) {
        Submission made = message.submission();
        return pending(made.id(), made.key(), made.fingerprint(), message.createdAt());
    }

    public static CommandRecord pending(UUID id, ScopedKey key, Fingerprint fingerprint, Instant createdAt) {
        return new CommandRecord(id, key, fingerprint, createdAt, State.PENDING, 0, null, null);
    }

    /** This command, with the state that a row shows. */
    public CommandRecord asIn(ResultSet row) throws SQLException {
        return new CommandRecord(
                id,
                key,
                fingerprint,
                createdAt,
                State.of(row.getString("state")),
                row.getInt("attempts"),
                Rows.instantOrNull(row, "completed_at"),
                row.getBytes("body"));
    }

    /** Nothing while it is unfinished, and after the purge. */
    public Optional<Ending> ending() {
        return Optional.ofNullable(body).map(stored -> new Ending(state, stored));
    }

    public boolean isCancelled() {
        return state == State.REJECTED
                && body != null
                && Ending.rejectionIn(body).code().equals(Interventions.CANCELLED_CODE);
    }

    public CommandRecord withBody(byte @Nullable [] body) {
        return new CommandRecord(id, key, fingerprint, createdAt, state, attempts, completedAt, body);
    }
}
