package dev.onceward.gateway;

import java.net.URI;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * The gateway's own settings.
 *
 * @param api Where the API is, such as http://api:8080.
 */
@ConfigurationProperties(prefix = "onceward.gateway", ignoreUnknownFields = false)
record GatewaySettings(
        @DefaultValue("http://localhost:8080") URI api) {

    GatewaySettings {
        Assert.isTrue(
                api.getHost() != null && api.toString().matches("(?i)https?://[^/?#@]+/?"),
                "onceward.gateway.api takes a scheme, a host name and a port, like http://api:8080, and no path");
    }
}
