package dev.onceward.embedded;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;

/**
 * Writes the files through which {@code ./onceward --data} finds a running stack. They hold secrets, so their folder must
 * be private. They are deleted when this process exits.
 */
public final class Announcements {
    // The CLI reads it under this name, and must not depend on this module.
    private static final String CONNECTIONS = "connections.properties";
    private static final String CONSOLE_LINK = "console.link";

    private Announcements() {}

    public static void ofServers(Launch launch, Path folder) throws IOException {
        var settings = new Properties();
        settings.putAll(launch.settings());
        settings.put("spring.datasource.url", launch.database().url());
        settings.put("spring.datasource.username", launch.database().user());
        settings.put("spring.datasource.password", launch.database().password());
        settings.put("spring.kafka.bootstrap-servers", launch.bootstrapServers());
        Path file = folder.resolve(CONNECTIONS);
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, null);
        }
        file.toFile().deleteOnExit();
    }

    public static void ofSignIn(String link, Path folder) throws IOException {
        Files.writeString(folder.resolve(CONSOLE_LINK), link).toFile().deleteOnExit();
    }

    public static Optional<String> consoleLink(Path folder) {
        return Optional.of(folder.resolve(CONSOLE_LINK))
                .filter(Files::exists)
                .map(file -> Patience.unchecked(() -> Files.readString(file)));
    }
}
