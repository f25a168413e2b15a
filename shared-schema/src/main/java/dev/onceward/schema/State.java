package dev.onceward.schema;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Locale;

/** Where a command stands. */
public enum State {
    PENDING,
    CALLING,
    AWAITING_VERIFICATION,
    PARKED,
    SUCCEEDED,
    REJECTED;

    private final String word = name().toLowerCase(Locale.ROOT);

    public static State of(String word) {
        return valueOf(word.toUpperCase(Locale.ROOT));
    }

    /** The spelling in the database and in answers. */
    public String word() {
        return word;
    }

    /** Counts the commands of a type that enter this state. */
    public Counter entries(String type, MeterRegistry meters) {
        return meters.counter("onceward.commands.entered", "type", type, "state", word);
    }

    public boolean isFinal() {
        return this == SUCCEEDED || this == REJECTED;
    }
}
