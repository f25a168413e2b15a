package dev.onceward.dev.local;

import dev.onceward.cli.DataFolder;
import dev.onceward.dev.signin.LocalProvider;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Patience;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import java.util.Properties;

/** Writes the files through which other commands find a running stack. They are deleted when its process exits. */
final class Announcements {
    private static final String CONSOLE_LINK = "console.link";

    private Announcements() {}

    static void ofServers(Launch launch, DataFolder data) throws IOException {
        var settings = new Properties();
        settings.put("spring.datasource.url", launch.database().url());
        settings.put("spring.datasource.username", launch.database().user());
        settings.put("spring.datasource.password", launch.database().password());
        settings.put("spring.kafka.bootstrap-servers", launch.bootstrapServers());
        data.announce(settings);
    }

    static void ofSignIn(LocalProvider provider, DataFolder data) throws IOException {
        Files.writeString(data.path.resolve(CONSOLE_LINK), provider.link())
                .toFile()
                .deleteOnExit();
    }

    static Optional<String> consoleLink(DataFolder data) {
        return Optional.of(data.path.resolve(CONSOLE_LINK))
                .filter(Files::exists)
                .map(file -> Patience.unchecked(() -> Files.readString(file)));
    }
}
