package dev.onceward.api;

import static java.util.Objects.requireNonNullElse;

import dev.onceward.api.http.HeapBudget;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/** The API's own settings. */
final class ApiSettings {

    private ApiSettings() {}

    /**
     * What the API takes on before it refuses.
     *
     * @param backlog How many unfinished commands a tenant may have.
     * @param backlogSize How large the requests of a tenant's unfinished commands may be together.
     * @param waiters How many requests may wait before the oldest is answered early. By default, nine in ten.
     * @param requests How many requests may be open at once. By default, as many as fit the heap.
     */
    @ConfigurationProperties(prefix = "onceward.limits", ignoreUnknownFields = false)
    record Limits(
            @DefaultValue("1000000") long backlog,
            @DefaultValue("1GB") DataSize backlogSize,
            @Nullable Integer waiters,
            @Nullable Integer requests) {

        Limits {
            Assert.isTrue(backlog > 0, "onceward.limits.backlog must be at least 1");
            Assert.isTrue(backlogSize.toBytes() > 0, "onceward.limits.backlog-size must be positive");
            Assert.isTrue(waiters == null || waiters > 0, "onceward.limits.waiters must be at least 1");
            Assert.isTrue(requests == null || requests > 0, "onceward.limits.requests must be at least 1");
        }

        int maxRequests() {
            return requireNonNullElse(requests, HeapBudget.requests());
        }

        int maxWaiters() {
            return requireNonNullElse(waiters, maxRequests() - maxRequests() / 10);
        }
    }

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
