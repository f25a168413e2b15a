package dev.onceward.engine;

import java.time.Duration;
import org.springframework.util.Assert;

/** The {@link HandlerSettings} that hold for one command type. */
record Policy(int attempts, Duration backoff, Duration maxBackoff, Duration timeLimit, int concurrency, int crashes) {

    Policy checked(String prefix) {
        Assert.isTrue(attempts > 0, prefix + "attempts must be at least 1");
        Assert.isTrue(backoff.toMillis() > 0, prefix + "backoff must be positive");
        Assert.isTrue(maxBackoff.compareTo(backoff) >= 0, prefix + "max-backoff must be at least the backoff");
        Assert.isTrue(
                timeLimit.toMillis() > 0 && timeLimit.toMinutes() < 60,
                prefix + "time-limit must be positive and under an hour");
        Assert.isTrue(concurrency > 0, prefix + "concurrency must be at least 1");
        Assert.isTrue(crashes > 0, prefix + "crashes must be at least 1");
        return this;
    }
}
