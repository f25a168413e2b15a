package dev.onceward.testkit;

import dev.onceward.embedded.Patience;
import java.net.URL;
import java.nio.file.Path;
import org.springframework.util.Assert;
import org.springframework.util.ResourceUtils;

/** Finds the console's executable jar on the class path, where its nested classes and libraries cannot be loaded. */
final class ConsoleJar {
    private static final String MAIN_CLASS = "BOOT-INF/classes/dev/onceward/console/ConsoleService.class";
    private static final String MISSING = """
            The console's jar is not on the class path. Add this dependency, whose version comes from onceward-bom:

                <dependency>
                  <groupId>dev.onceward</groupId>
                  <artifactId>console</artifactId>
                  <classifier>exec</classifier>
                  <scope>test</scope>
                </dependency>
            """;

    private ConsoleJar() {}

    static Path find() {
        URL main = ConsoleJar.class.getClassLoader().getResource(MAIN_CLASS);
        Assert.state(main != null, MISSING);
        return Patience.unchecked(() -> ResourceUtils.getFile(ResourceUtils.extractJarFileURL(main)))
                .toPath();
    }
}
