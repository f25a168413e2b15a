package dev.onceward.bench.lab;

import dev.onceward.bench.load.LoadClients;
import java.time.Duration;
import java.util.function.Function;

/**
 * One line of a comparison.
 *
 * @param clients the load that warms it
 * @param isNew whether that load takes paths that waiting orders have not warmed
 * @param turn takes one turn of the given length, and settles
 */
public record Entry(
        String name, Contender contender, LoadClients clients, boolean isNew, Function<Duration, Turn> turn) {

    /** For load that needs no further warm-up. */
    public static Entry warm(Contender contender, LoadClients clients) {
        return new Entry(contender.name(), contender, clients, false, time -> contender.turn(clients, time));
    }

    /** For load that needs a warm-up of its own. */
    public static Entry cold(Contender contender, LoadClients clients) {
        return new Entry(contender.name(), contender, clients, true, time -> contender.turn(clients, time));
    }

    public Entry named(String other) {
        return new Entry(other, contender, clients, isNew, turn);
    }

    public Entry taking(Function<Duration, Turn> otherTurn) {
        return new Entry(name, contender, clients, isNew, otherTurn);
    }
}
