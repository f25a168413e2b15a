package dev.onceward.engine;

import static java.util.Objects.requireNonNullElse;

import dev.onceward.engine.transaction.Policy;
import dev.onceward.schema.Backoff;
import dev.onceward.schema.TypeNames;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * How handlers are run and retried.
 *
 * @param attempts How many attempts may fail before a command is parked.
 * @param backoff The longest pause after the first failure. It doubles with each one, and up to half is taken off at
 *     random.
 * @param maxBackoff Where the doubling ends.
 * @param timeLimit How long a handler may run before it loses its transaction, or its call counts as unknown.
 * @param concurrency How many commands of a type run side by side, when they are not batched.
 * @param crashes How often the process may end while one command is its only suspect, before that command is parked.
 * @param types Other values for single command types, by name.
 */
@ConfigurationProperties(prefix = "onceward.handlers", ignoreUnknownFields = false)
public record HandlerSettings(
        @DefaultValue("10") int attempts,
        @DefaultValue("1s") Duration backoff,
        @DefaultValue("5m") Duration maxBackoff,
        @DefaultValue("10s") Duration timeLimit,
        @DefaultValue("8") int concurrency,
        @DefaultValue("2") int crashes,
        @DefaultValue Map<String, ForType> types) {

    /** Whatever is not set here is as for all types. */
    public record ForType(
            @Nullable Integer attempts,
            @Nullable Duration backoff,
            @Nullable Duration maxBackoff,
            @Nullable Duration timeLimit,
            @Nullable Integer concurrency) {}

    public HandlerSettings {
        new Policy(attempts, new Backoff(backoff, maxBackoff), timeLimit, concurrency, crashes)
                .checked("onceward.handlers.");
    }

    Policy policyFor(String type) {
        ForType own = types.entrySet().stream()
                .filter(entry -> TypeNames.isSpelt(type, entry.getKey()))
                .map(Map.Entry::getValue)
                .findAny()
                .orElse(new ForType(null, null, null, null, null));
        return new Policy(
                        requireNonNullElse(own.attempts(), attempts),
                        new Backoff(
                                requireNonNullElse(own.backoff(), backoff),
                                requireNonNullElse(own.maxBackoff(), maxBackoff)),
                        requireNonNullElse(own.timeLimit(), timeLimit),
                        requireNonNullElse(own.concurrency(), concurrency),
                        crashes)
                .checked("onceward.handlers.types." + type + ".");
    }

    void requireOnly(Set<String> handled) {
        for (String key : types.keySet()) {
            Assert.state(
                    handled.stream().anyMatch(type -> TypeNames.isSpelt(type, key)),
                    "onceward.handlers.types." + key + " names none of the handled types " + new TreeSet<>(handled));
        }
    }
}
