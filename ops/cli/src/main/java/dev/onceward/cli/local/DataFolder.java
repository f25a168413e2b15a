package dev.onceward.cli.local;

import dev.onceward.cli.signin.LocalProvider;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Patience;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import picocli.CommandLine.Option;

/** Where {@code up} keeps its data, and where the other commands find that stack. */
public final class DataFolder {
    private static final String CONNECTIONS = "connections.properties";
    private static final String CONSOLE_LINK = "console.link";

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The local stack's folder (default: .onceward in the checkout).")
    Path path =
            Path.of(System.getProperty("onceward.checkout", "."), ".onceward").normalize();

    /** Spring's settings for the stack that is running on this folder, if one is. */
    public Optional<Properties> connections() {
        Path file = path.resolve(CONNECTIONS);
        return Files.exists(file)
                ? Optional.of(
                        Patience.unchecked(() -> PropertiesLoaderUtils.loadProperties(new FileSystemResource(file))))
                : Optional.empty();
    }

    Optional<String> consoleLink() {
        return Optional.of(path.resolve(CONSOLE_LINK))
                .filter(Files::exists)
                .map(file -> Patience.unchecked(() -> Files.readString(file)));
    }

    void announce(LocalProvider provider) throws IOException {
        Files.writeString(path.resolve(CONSOLE_LINK), provider.link()).toFile().deleteOnExit();
    }

    void announce(Launch launch) throws IOException {
        var settings = new Properties();
        settings.put("spring.datasource.url", launch.database().url());
        settings.put("spring.datasource.username", launch.database().user());
        settings.put("spring.datasource.password", launch.database().password());
        settings.put("spring.kafka.bootstrap-servers", launch.bootstrapServers());
        Path file = path.resolve(CONNECTIONS);
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, null);
        }
        file.toFile().deleteOnExit();
    }
}
