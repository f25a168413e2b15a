package dev.onceward.console.records;

import static java.util.Objects.requireNonNullElse;

import dev.onceward.console.errors.ConsoleRefusal;
import dev.onceward.runtime.json.StrictJson;
import dev.onceward.schema.Ids;
import dev.onceward.schema.State;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A search as it was typed. An empty field matches anything.
 *
 * @param q a key or an id
 * @param before the id below which the page starts
 */
public record Query(String q, String tenant, String type, String state, String before) {
    public static final List<String> STATES =
            Arrays.stream(State.values()).map(State::word).toList();

    private static final int MAX_LENGTH = 1_000;
    private static final UUID ABOVE_ALL = new UUID(-1, -1);

    public Query(
            @Nullable String q,
            @Nullable String tenant,
            @Nullable String type,
            @Nullable String state,
            @Nullable String before) {
        this.q = trimmed(q).isEmpty() ? "" : requireNonNullElse(q, "");
        this.tenant = trimmed(tenant);
        this.type = trimmed(type).toLowerCase(Locale.ROOT);
        this.state = trimmed(state).toLowerCase(Locale.ROOT).replaceAll("[ -]", "_");
        this.before = trimmed(before);
    }

    /** The parked ones among what this finds, from the first page. */
    public Query onlyParked() {
        return new Query(q, tenant, type, State.PARKED.word(), "");
    }

    void check() {
        if (!Stream.of(q, tenant, type).allMatch(text -> text.length() <= MAX_LENGTH && StrictJson.isStorable(text))) {
            throw ConsoleRefusal.invalid("A search field takes at most " + MAX_LENGTH + " characters, and no NUL.");
        }
        if (!state.isEmpty() && !STATES.contains(state)) {
            throw ConsoleRefusal.invalid("The state must be one of " + String.join(", ", STATES) + ".");
        }
    }

    Optional<State> wantedState() {
        return state.isEmpty() ? Optional.empty() : Optional.of(State.of(state));
    }

    UUID start() {
        return before.isEmpty()
                ? ABOVE_ALL
                : Ids.parse(before)
                        .orElseThrow(() -> ConsoleRefusal.invalid("The parameter before must be a command's id."));
    }

    private static String trimmed(@Nullable String text) {
        return text == null ? "" : Pasted.trim(text);
    }
}
