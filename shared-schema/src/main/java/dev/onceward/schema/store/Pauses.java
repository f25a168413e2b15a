package dev.onceward.schema.store;

import dev.onceward.schema.Backoff;
import dev.onceward.schema.database.NamedStatement;

/** SQL expressions for the pause before a next try. Both take the parameters that {@link #bind} gives. */
final class Pauses {
    // Up to half is taken off, so that commands which failed together do not come back together.
    private static final String JITTER = " * (1 - random() / 2)";

    /** For what no attempt counts, such as a provider's outage or a slow deploy: a quarter of the command's age. */
    static final String GROWING_WITH_AGE = """
            (select least(greatest((now() - created_at) / 4, :firstPause::interval), :maxPause::interval)
             from onceward.commands where id = unfinished.id)""" + JITTER;

    private Pauses() {}

    /** The exponent is capped, so that no interval overflows. */
    static String doublingWith(String failures) {
        return "least(:firstPause::interval * 2 ^ least(" + failures + ", 24), :maxPause::interval)" + JITTER;
    }

    static NamedStatement bind(NamedStatement statement, Backoff backoff) {
        return statement.param("firstPause", backoff.first()).param("maxPause", backoff.max());
    }
}
