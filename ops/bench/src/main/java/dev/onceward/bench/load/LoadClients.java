package dev.onceward.bench.load;

import java.time.Duration;

/** Load of one kind, for any system. */
@FunctionalInterface
public interface LoadClients {

    /** Starts nothing after the time is up, and returns when all that it started has ended. */
    Tally run(int port, Duration time);
}
