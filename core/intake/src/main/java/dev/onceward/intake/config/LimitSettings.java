package dev.onceward.intake.config;

import static java.util.Objects.requireNonNullElse;

import dev.onceward.runtime.http.HeapBudget;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * What a process takes on before it refuses.
 *
 * @param backlog How many unfinished commands a tenant may have.
 * @param backlogSize How large the requests of a tenant's unfinished commands may be together.
 * @param waiters How many requests may wait before the oldest is answered early. By default, nine in ten.
 * @param requests How many requests may be open at once. By default, as many as fit the heap.
 */
@ConfigurationProperties(prefix = "onceward.limits", ignoreUnknownFields = false)
public record LimitSettings(
        @DefaultValue("1000000") long backlog,
        @DefaultValue("1GB") DataSize backlogSize,
        @Nullable Integer waiters,
        @Nullable Integer requests) {

    public LimitSettings {
        Assert.isTrue(backlog > 0, "onceward.limits.backlog must be at least 1");
        Assert.isTrue(backlogSize.toBytes() > 0, "onceward.limits.backlog-size must be positive");
        Assert.isTrue(waiters == null || waiters > 0, "onceward.limits.waiters must be at least 1");
        Assert.isTrue(requests == null || requests > 0, "onceward.limits.requests must be at least 1");
    }

    public int maxRequests() {
        return requireNonNullElse(requests, HeapBudget.requests());
    }

    public int maxWaiters() {
        return requireNonNullElse(waiters, maxRequests() - maxRequests() / 10);
    }
}
