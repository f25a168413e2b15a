package dev.onceward.api.records;

import dev.onceward.schema.CommandMessage;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.State;
import dev.onceward.schema.Submission;
import dev.onceward.schema.json.Fingerprint;
import java.time.Instant;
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
        return new CommandRecord(
                made.id(), made.key(), made.fingerprint(), message.createdAt(), State.PENDING, 0, null, null);
    }

    CommandRecord withBody(byte @Nullable [] body) {
        return new CommandRecord(id, key, fingerprint, createdAt, state, attempts, completedAt, body);
    }
}
