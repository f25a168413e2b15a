package com.example.shop;

import dev.onceward.handler.Caller;
import dev.onceward.testkit.EmbeddedServers;
import java.util.List;
import java.util.Map;
import org.springframework.boot.builder.SpringApplicationBuilder;

/** Runs the application on embedded servers: {@code mvn spring-boot:test-run}. */
public final class LocalShop {

    private LocalShop() {}

    public static void main(String[] arguments) {
        var application = new SpringApplicationBuilder(ShopApplication.class)
                .initializers(EmbeddedServers.withConsole())
                .run(arguments);
        System.out.printf(
                """

                The shop is ready, and /v3/api-docs describes it. Ctrl-C stops it, and drops its data. Try:

                curl -i http://127.0.0.1:%s/v1/orders -H 'Idempotency-Key: first' -H 'Content-Type: application/json' \
                -d '{"total_cents":500,"delivery_address":"1 Mill Lane"}' -H 'Authorization: Bearer %s'
                """,
                application.getEnvironment().getProperty("local.server.port"),
                EmbeddedServers.token(new Caller("acme", "alice"), Map.of("roles", List.of("SALES", "SUPPORT"))));
    }
}
