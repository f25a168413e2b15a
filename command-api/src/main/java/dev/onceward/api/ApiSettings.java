package dev.onceward.api;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/** The API's own settings. */
final class ApiSettings {

    private ApiSettings() {}

    /**
     * The API's description.
     *
     * @param enabled Whether anyone may read /commands/openapi.json and /commands/docs, with no token.
     */
    @ConfigurationProperties(prefix = "onceward.openapi", ignoreUnknownFields = false)
    record OpenApi(@DefaultValue("false") boolean enabled) {}

    /**
     * Which browser apps may call the API.
     *
     * @param allowedOrigins Their origins, such as https://shop.example.com.
     */
    @ConfigurationProperties(prefix = "onceward.cors", ignoreUnknownFields = false)
    record Origins(@DefaultValue List<String> allowedOrigins) {

        Origins {
            for (String origin : allowedOrigins) {
                Assert.isTrue(
                        origin.matches("\\*|[A-Za-z][\\w+.-]*://[^/*\\s]+/?"),
                        "onceward.cors.allowed-origins takes origins like https://shop.example.com, not " + origin);
            }
        }
    }
}
