package dev.onceward.systemtests.console;

import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import dev.onceward.embedded.Stack;
import dev.onceward.systemtests.fixture.Servers;
import java.util.List;

/** Starts the console's jar. Its JSON API trusts the tokens of the tests' issuer. */
final class Consoles {
    static final String CLIENT_ID = "console";
    static final String PROVIDER = "spring.security.oauth2.client.provider.onceward.";

    private static final String REGISTRATION = "spring.security.oauth2.client.registration.onceward.";

    private Consoles() {}

    static Service start(Launch launch) {
        return Servers.STACK.start(
                "console",
                List.of("-jar", Stack.execJar("ops/console").toString()),
                launch.with(REGISTRATION + "client-id", CLIENT_ID).with(REGISTRATION + "client-secret", "secret"),
                Ports.free());
    }
}
