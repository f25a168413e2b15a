package dev.onceward.engine.transaction;

import dev.onceward.schema.Backoff;
import java.time.Duration;
import org.springframework.util.Assert;

/** The settings that hold for one command type. */
public record Policy(int attempts, Backoff backoff, Duration timeLimit, int concurrency, int crashes) {

    public Policy checked(String prefix) {
        Assert.isTrue(attempts > 0, prefix + "attempts must be at least 1");
        Assert.isTrue(backoff.first().toMillis() > 0, prefix + "backoff must be positive");
        Assert.isTrue(
                backoff.max().compareTo(backoff.first()) >= 0, prefix + "max-backoff must be at least the backoff");
        Assert.isTrue(
                timeLimit.toMillis() > 0 && timeLimit.toMinutes() < 60,
                prefix + "time-limit must be positive and under an hour");
        Assert.isTrue(concurrency > 0, prefix + "concurrency must be at least 1");
        Assert.isTrue(crashes > 0, prefix + "crashes must be at least 1");
        return this;
    }
}
