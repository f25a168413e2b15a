package dev.onceward.systemtests.operating;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.DatabaseAddress;
import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Stack;
import dev.onceward.systemtests.fixture.CliRun;
import dev.onceward.systemtests.fixture.PlainBrowser;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class LocalStackTest {

    @Test
    void upPrintsAWayInKeepsItsDataAndLeavesNoProcessBehind(@TempDir Path data) {
        int port = Ports.free();
        URI console = ApiClient.onLoopback(Ports.free());
        String placed;
        ApiClient client;
        List<ProcessHandle> children;
        try (CliRun up = up(data, port, console)) {
            children = processesOn(data);
            String token = new CliRun(Map.of(), "token", "--data", data, "--tenant", "t").output(0);
            assertThat(token).hasLineCount(1);
            client = ApiClient.of(ApiClient.onLoopback(port), token.strip()).waiting(25);
            placed = client.post("/orders", "kept", order(1)).body();
            assertThat(new CliRun(Map.of(), "replay", "--data", data).output(0)).contains("final: 1");
            assertTheConsoleOpens(up, data, console);
            assertThat(new CliRun(Map.of(), "up", "--data", data, "--port", port).output(1))
                    .contains("Port " + port + " is taken");
            assertThat(new CliRun(Map.of(), "up", "--data", data, "--port", Ports.free()).output(1))
                    .contains("Another stack");
        }
        assertThat(children).hasSize(5);
        assertThat(new CliRun(Map.of(), "console", "--data", data).output(1)).contains("No console is running");
        eventually(() -> assertThat(processesOn(data)).isEmpty());

        try (CliRun again = up(data, port, console)) {
            Reply replayed = client.post("/orders", "kept", order(1));
            assertThat(replayed.status()).isEqualTo(200);
            assertThat(replayed.body()).isEqualTo(placed);
            assertThat(client.post("/orders", "new", order(1)).status()).isEqualTo(201);
            again.kill();
        }
        eventually(() -> assertThat(processesOn(data)).isEmpty());
    }

    @Test
    void theEmbeddedDatabaseKeepsItsCommitsAndWantsItsPassword() {
        try (Stack stack = Stack.temporary(JavaProcess.QUICK_START)) {
            DatabaseAddress database = stack.startPostgres().address();
            assertThat(List.of("fsync", "synchronous_commit", "listen_addresses"))
                    .extracting(name -> database.jdbc()
                            .sql("show " + name)
                            .query(String.class)
                            .single())
                    .containsExactly("on", "on", "127.0.0.1");
            assertThatThrownBy(() -> new DatabaseAddress(database.url(), database.user(), "guess").count("select 1"))
                    .hasStackTraceContaining("password authentication failed");
        }
    }

    @Test
    void theDemoHoldsAndFitsOneScreen() {
        String story = new CliRun(Map.of(), "demo").output(0);
        assertThat(story).contains("0 lost, 0 doubled", "The promise held.").doesNotContain("FAIL");
        assertThat(story.lines()).hasSizeLessThan(35);
    }

    private static void assertTheConsoleOpens(CliRun up, Path data, URI console) {
        var browser = new PlainBrowser();
        assertThat(browser.open(console + "/oauth2/authorization/onceward").statusCode())
                .isEqualTo(403);
        String printed = up.log().replaceFirst("(?s).*Console +(\\S+).*", "$1");
        assertThat(browser.signIn(printed, console)).contains("local-administrator");
        String operators = new CliRun(Map.of(), "console", "--data", data, "--tenant", "acme corp").output(0);
        assertThat(browser.signIn(operators, console)).contains("local-operator", "acme corp");
        String token = new CliRun(Map.of(), "token", "--data", data, "--scope", "onceward.admin").output(0);
        assertThat(ApiClient.of(console, token.strip()).get("/api/overview").status())
                .isEqualTo(200);
    }

    private static CliRun up(Path data, int port, URI console) {
        var up = new CliRun(Map.of(), "up", "--data", data, "--port", port, "--console-port", console.getPort());
        await().atMost(Duration.ofMinutes(3))
                .failFast(up::requireAlive)
                .untilAsserted(() -> assertThat(up.log()).contains("curl -i http://127.0.0.1:" + port));
        return up;
    }

    private static List<ProcessHandle> processesOn(Path data) {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info()
                        .commandLine()
                        .filter(line -> line.contains(data + "/"))
                        .isPresent())
                .toList();
    }
}
