package dev.onceward.bench.lab;

import java.time.Duration;

/**
 * How many clients run, and for how long.
 *
 * @param maxWarming for one system, should its rate not be flat sooner
 */
public record Pace(int clients, Duration turn, int rounds, Duration maxWarming, boolean quick) {

    /** As long as all of one system's turns in a row. */
    public Duration allTurns() {
        return turn.multipliedBy(rounds);
    }
}
