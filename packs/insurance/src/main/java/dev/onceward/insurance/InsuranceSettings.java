package dev.onceward.insurance;

import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.util.Assert;

/**
 * The insurer. Setting its address switches the pack on.
 *
 * @param providerUrl The insurer's address.
 * @param policySettlingTime How long the insurer promises that a policy can take to show in a look-up. Unless this is
 *     set, a request that it says it never received is sent again only on an operator's word.
 */
@ConfigurationProperties(prefix = "onceward.insurance", ignoreUnknownFields = false)
public record InsuranceSettings(URI providerUrl, @Nullable Duration policySettlingTime) {

    public InsuranceSettings {
        Assert.isTrue(
                String.valueOf(providerUrl).matches("https?://.+"),
                "onceward.insurance.provider-url must be an HTTP or HTTPS address");
    }
}
