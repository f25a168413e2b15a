package dev.onceward.api.shield;

import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.Ids;
import dev.onceward.schema.State;
import dev.onceward.schema.Submission;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.UUID;

/**
 * What PostgreSQL showed of an unfinished command.
 *
 * @param until when it stops counting, whatever Redis makes of its expiry
 */
record Marker(UUID id, String fingerprint, Instant createdAt, State state, int attempts, Instant until) {
    /** As long as {@code Retry-After}, so a client that heeds that never meets its own marker. */
    static final Duration LIFETIME = Duration.ofSeconds(1);

    /** Takes a final command's place, so that a marker that is still on its way finds the key taken. */
    static final String ENDED = "ended";

    /** @param askedAt a time before the record was read */
    static Marker of(CommandRecord record, Instant askedAt) {
        return new Marker(
                record.id(),
                record.fingerprint().toString(),
                record.createdAt(),
                record.state(),
                record.attempts(),
                askedAt.plus(LIFETIME));
    }

    /** Nothing for whatever else may lie in Redis. */
    static Optional<Marker> parse(String text) {
        String[] parts = text.split(" ", -1);
        try {
            return parts.length != 6
                    ? Optional.empty()
                    : Ids.parse(parts[0])
                            .map(id -> new Marker(
                                    id,
                                    parts[1],
                                    Instant.parse(parts[2]),
                                    State.of(parts[3]),
                                    Integer.parseInt(parts[4]),
                                    Instant.parse(parts[5])));
        } catch (IllegalArgumentException | DateTimeParseException e) {
            return Optional.empty();
        }
    }

    String text() {
        return id + " " + fingerprint + " " + createdAt + " " + state.word() + " " + attempts + " " + until;
    }

    /** The record, if the marker still counts and the request is a retry of it. Only PostgreSQL gives a 409. */
    Optional<CommandRecord> recordFor(Submission retry) {
        Instant now = Instant.now();
        boolean counts = !state.isFinal() && now.isBefore(until) && !until.isAfter(now.plus(LIFETIME));
        return counts && fingerprint.equals(retry.fingerprint().toString())
                ? Optional.of(
                        new CommandRecord(id, retry.key(), retry.fingerprint(), createdAt, state, attempts, null, null))
                : Optional.empty();
    }
}
