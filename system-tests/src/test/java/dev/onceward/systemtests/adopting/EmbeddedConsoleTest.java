package dev.onceward.systemtests.adopting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.Stack;
import dev.onceward.systemtests.adopting.host.LocalHost;
import dev.onceward.systemtests.fixture.CliRun;
import dev.onceward.systemtests.fixture.PlainBrowser;
import dev.onceward.testkit.EmbeddedServers;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedConsoleTest {
    private static final Path CONSOLE_JAR = Stack.execJar("ops/console");

    @Test
    @Tag("slow")
    void thePrintedLinkAndCliLineReachTheApplicationsCommands(@TempDir Path folder) throws IOException {
        Path stop = folder.resolve("stop");
        try (JavaProcess main = startLocalMain(folder, stop)) {
            String token = printed(main, "Token (\\S+)");
            ApiClient host = ApiClient.of(URI.create(printed(main, "Host (\\S+)")), token);
            Reply written = host.waiting(25).post("/notes", "first-note", "{\"noteText\":\"a\"}");
            assertThat(written.status()).isEqualTo(201);

            var browser = new PlainBrowser();
            URI console = browser.open(printed(main, "Console +(\\S+)")).uri();
            assertThat(browser.open(console + "commands/" + written.commandId()).body())
                    .contains("local-administrator", "first-note", "write-note");
            assertThat(ApiClient.of(console, token)
                            .get("api/commands/" + written.commandId())
                            .status())
                    .isEqualTo(200);

            String data = printed(main, "CLI +\\./onceward stuck --data '(.+)'\n");
            assertThat(new CliRun(Map.of(), "replay", "--data", data).output(0)).contains("final: 1");
            host.post("/notes", "failing-note", "{\"noteText\":\"throws\"}");
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(new CliRun(Map.of(), "stuck", "--data", data).output(0))
                            .contains("failing-note"));
            String operators = new CliRun(Map.of(), "console", "--data", data, "--tenant", "acme").output(0);
            assertThat(browser.signIn(operators, console)).contains("local-operator");

            List<ProcessHandle> children = main.processes().get(0).children().toList();
            assertThat(children)
                    .anyMatch(child -> child.info().commandLine().orElse("").contains("-jar " + CONSOLE_JAR));
            Files.createFile(stop);
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> !main.isAlive() && children.stream().noneMatch(ProcessHandle::isAlive));
        }
    }

    @Test
    void withoutTheConsolesJarTheMessageNamesTheDependency() {
        assertThatIllegalStateException()
                .isThrownBy(EmbeddedServers::withConsole)
                .withMessageContainingAll("<artifactId>console</artifactId>", "<classifier>exec</classifier>");
    }

    @Test
    void theConsolesJarOffersAClassPathNothingButBootsLoader() throws IOException {
        try (var jar = new ZipFile(CONSOLE_JAR.toFile())) {
            assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
                    .filteredOn(name -> !name.matches("(BOOT-INF|org/springframework/boot/loader|META-INF/maven)/.*"))
                    .containsOnly(
                            "META-INF/MANIFEST.MF",
                            "META-INF/services/java.nio.file.spi.FileSystemProvider",
                            "META-INF/spring-configuration-metadata.json");
        }
    }

    // In a process of its own, whose class path has the jar as a user's has.
    private static JavaProcess startLocalMain(Path folder, Path stop) {
        List<String> arguments = new ArrayList<>(JavaProcess.QUICK_START);
        arguments.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path") + File.pathSeparator + CONSOLE_JAR,
                LocalHost.class.getName(),
                stop.toString()));
        var main = new JavaProcess(arguments, Map.of(), folder.resolve("main.log"));
        main.start();
        await().atMost(Duration.ofMinutes(3))
                .failFast(main::requireAlive)
                .untilAsserted(() -> assertThat(main.log()).contains("Ready."));
        return main;
    }

    private static String printed(JavaProcess main, String pattern) {
        var match = Pattern.compile("(?m)^  " + pattern).matcher(main.log());
        assertThat(match.find()).as(main::log).isTrue();
        return match.group(1);
    }
}
