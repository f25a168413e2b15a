package dev.onceward.schema;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * How long a command is kept once it is final. Give the API and the processor the same values.
 *
 * @param results How long the request and the result are kept.
 * @param keys How long the key, the fingerprint and the state are kept. Until then a late retry gets 410.
 * @param purgeInterval The pause between two runs of the purge.
 */
@ConfigurationProperties(prefix = "onceward.retention", ignoreUnknownFields = false)
public record RetentionSettings(
        @DefaultValue("7d") Duration results,
        @DefaultValue("30d") Duration keys,
        @DefaultValue("1m") Duration purgeInterval) {

    public RetentionSettings {
        Assert.isTrue(results.toMillis() > 0, "onceward.retention.results must be positive");
        Assert.isTrue(
                keys.compareTo(results) >= 0, "onceward.retention.keys must be at least onceward.retention.results");
        Assert.isTrue(purgeInterval.toMillis() > 0, "onceward.retention.purge-interval must be positive");
    }
}
