package com.example.wallet;

import dev.onceward.handler.Caller;
import dev.onceward.testkit.EmbeddedServers;
import java.util.UUID;
import org.springframework.boot.builder.SpringApplicationBuilder;

/** Runs the application on embedded servers: {@code mvn spring-boot:test-run}. */
public final class LocalWallet {

    private LocalWallet() {}

    public static void main(String[] arguments) {
        var application = new SpringApplicationBuilder(WalletApplication.class)
                .initializers(new EmbeddedServers())
                .properties("onceward.openapi.enabled=true")
                .run(arguments);
        System.out.printf(
                """

                The wallet is ready. Ctrl-C stops it, and drops its data. Try:

                curl -i http://127.0.0.1:%s/deposits -H 'Idempotency-Key: first' -H 'Prefer: wait=10' \
                -H 'Content-Type: application/json' -d '{"wallet":"%s","cents":100}' -H 'Authorization: Bearer %s'
                """,
                application.getEnvironment().getProperty("local.server.port"),
                UUID.randomUUID(),
                EmbeddedServers.token(new Caller("acme", "alice")));
    }
}
