package dev.onceward.testkit;

import dev.onceward.embedded.Announcements;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.LocalIssuer;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import dev.onceward.embedded.Stack;
import dev.onceward.embedded.signin.LocalProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.event.ContextClosedEvent;

/**
 * Runs the console beside an application, and prints how to reach it and the CLI.
 *
 * @param issuer the application's, so that one token serves it and the console's JSON API
 * @param launch the application's database, Kafka and topic
 */
record ConsoleCompanion(Path jar, Stack stack, LocalIssuer issuer, Launch launch) {

    /** The console starts only when the application is ready, so that it does not race the application's migrations. */
    void accompany(ConfigurableApplicationContext application) {
        // The events of child contexts, such as the management server's, come here too.
        application.addApplicationListener(event -> {
            if (event instanceof ApplicationReadyEvent ready
                    && ready.getApplicationContext().equals(application)) {
                Patience.unchecked(() -> start(application));
            }
        });
    }

    private Service start(ConfigurableApplicationContext application) throws IOException {
        int port = Ports.free();
        var provider = LocalProvider.onLoopback(issuer, ApiClient.onLoopback(port));
        atEndOf(application, provider::close);
        Launch settings = Launch.on(launch.database(), launch.bootstrapServers())
                .with(provider.consoleSettings())
                .with("spring.security.oauth2.resourceserver.jwt.issuer-uri", issuer.name());
        Service console = stack.start("console", List.of("-jar", jar.toString()), settings, port);
        atEndOf(application, console::kill);
        console.awaitReady();
        announce(provider.link());
        return console;
    }

    private void announce(String link) throws IOException {
        // One for each application, as a JVM may run several.
        Path data = Files.createTempDirectory(stack.folder(), "cli-");
        Announcements.ofServers(launch, data);
        Announcements.ofSignIn(link, data);
        System.out.printf("""

                  Console  %1$s
                           signs you in as administrator.
                  CLI      ./onceward stuck --data '%2$s'
                           runs in Onceward's checkout. The other operator's commands take the same --data,
                           and so does `./onceward console --tenant T`, which prints a link for T's operator.

                """, link, data);
    }

    private static void atEndOf(ConfigurableApplicationContext application, Runnable action) {
        application.addApplicationListener(event -> {
            if (event instanceof ContextClosedEvent closed
                    && closed.getApplicationContext().equals(application)) {
                action.run();
            }
        });
    }
}
