package dev.onceward.systemtests.adopting.host;

import dev.onceward.systemtests.fixture.Site;
import dev.onceward.testkit.EmbeddedServers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.springframework.boot.builder.SpringApplicationBuilder;

/** A user's local {@code main}. It closes the application once the file that its argument names exists. */
public final class LocalHost {

    private LocalHost() {}

    public static void main(String[] arguments) {
        try (var host = new SpringApplicationBuilder(Host.class)
                .initializers(EmbeddedServers.withConsole())
                .properties("server.port=0", "logging.level.root=error")
                .run()) {
            System.out.printf(
                    "  Host %s%n  Token %s%nReady.%n",
                    Host.client(host).base(), EmbeddedServers.token(Site.CALLER, "onceward.operate"));
            Awaitility.await().atMost(Duration.ofMinutes(5)).until(() -> Files.exists(Path.of(arguments[0])));
        }
    }
}
