package dev.onceward.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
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

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The local stack's folder (default: .onceward in the checkout).")
    public Path path =
            Path.of(System.getProperty("onceward.checkout", "."), ".onceward").normalize();

    /** Spring's settings for the stack that is running on this folder, if one is. */
    public Optional<Properties> connections() {
        Path file = path.resolve(CONNECTIONS);
        try {
            return Files.exists(file)
                    ? Optional.of(PropertiesLoaderUtils.loadProperties(new FileSystemResource(file)))
                    : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
