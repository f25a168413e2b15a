package dev.onceward.systemtests.monitoring;

import static dev.onceward.embedded.ApiClient.onLoopback;
import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.THROW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import dev.onceward.embedded.signin.LocalProvider;
import dev.onceward.systemtests.fixture.Servers;
import dev.onceward.systemtests.fixture.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Prometheus watches the real jars: untouched, then under k6's load, then in trouble. */
@Tag("installed")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MonitoringTest {
    private static final int K6_THRESHOLD_CROSSED = 99;

    private static Site site;
    private static Service api;
    private static Service processor;
    private static LocalProvider provider;
    private static Service console;
    private static Prometheus prometheus;

    @BeforeAll
    static void start() throws IOException {
        site = new Site();
        api = site.api(site.launch);
        processor = site.processor(site.launch.with("onceward.handlers.types.probe.attempts", 1));
        int providerPort = Ports.free();
        int consolePort = Ports.free();
        provider = new LocalProvider(
                Servers.STACK.issuer(), Ports.address(providerPort), onLoopback(providerPort), onLoopback(consolePort));
        console = Servers.STACK.startConsole(
                Launch.on(site.database, Servers.SHARED.kafka()).with(provider.consoleSettings()), consolePort);
        Stream.of(api, processor, console).forEach(Service::awaitReady);
        prometheus = new Prometheus(Map.of("api", api, "processor", processor, "console", console));
    }

    @AfterAll
    static void stop() {
        site.close();
        console.kill();
        provider.close();
        if (prometheus != null) {
            prometheus.close();
        }
    }

    @Test
    @Order(1)
    void everyMetricOfTheAlertsAndTheDashboardIsServedBeforeTheFirstRequest() {
        assertThat(OpsFiles.selectors()).hasSizeGreaterThan(25);
        eventually(() -> assertThat(OpsFiles.selectors())
                .filteredOn(selector -> prometheus.query(selector).isEmpty())
                .isEmpty());
        eventually(() -> assertThat(prometheus.activeAlerts()).isEmpty());
    }

    @Test
    @Order(2)
    void aHundredParallelPostsOfOneKeyGiveOneOrder() throws Exception {
        String key = newKey();
        assertThat(k6("one-key.js", Map.of("KEY", key), 0)).contains("1 x 201", "99 x 200");
        assertThat(site.orders(key)).isOne();
    }

    @Test
    @Order(2)
    void theOneKeyScriptFailsWhenNoRequestGets201() throws Exception {
        String key = newKey();
        Site.client(api).post("/orders", key, order(1));
        assertThat(k6("one-key.js", Map.of("KEY", key), K6_THRESHOLD_CROSSED)).contains("100 x 409");
    }

    @Test
    @Order(3)
    void aMixedLoadGivesOneOrderForEachKeyAndFiguresForEveryPanel() throws Exception {
        assertThat(k6("mixed.js", Map.of("RATE", "20", "DURATION", "5s"), 0))
                .containsPattern("waiting_requests.*p\\(95\\).*p\\(99\\)")
                .containsPattern("other_requests.*p\\(95\\).*p\\(99\\)");
        site.awaitNothingUnfinished();
        assertThat(site.database.count("select count(*) from orders"))
                .isGreaterThan(10)
                .isEqualTo(site.database.count("select count(distinct key) from onceward.commands"));
        eventually(() -> assertThat(OpsFiles.dashboardQueries())
                .isNotEmpty()
                .allSatisfy(query -> assertThat(prometheus.query(query))
                        .as(query)
                        .anyMatch(series -> !series.at("/value/1").asString().equals("NaN"))));
    }

    @Test
    @Order(4)
    void aParkedCommandShowsAlsoWithoutProcessorsAndSoDoesTheLossOfEveryService() {
        site.awaitState(Site.client(api).post("/probes", newKey(), THROW.json()).commandId(), "parked");
        processor.kill();
        eventually(() ->
                assertThat(prometheus.activeAlerts()).contains("OncewardCommandsParked", "OncewardProcessorDown"));
        api.kill();
        console.kill();
        eventually(() -> assertThat(prometheus.activeAlerts())
                .contains("OncewardApiDown", "OncewardConsoleDown", "OncewardBacklogUnknown"));
    }

    /** Demands that exit code, and returns what it printed. */
    private static String k6(String script, Map<String, String> settings, int exitCode) throws Exception {
        Path log = Files.createTempFile(Servers.STACK.logs(), "k6-", ".log");
        var builder = new ProcessBuilder(
                        "k6",
                        "run",
                        "--no-usage-report",
                        "--quiet",
                        "--address=" + Ports.LOOPBACK + ":" + Ports.free(),
                        OpsFiles.CHECKOUT.resolve("ops/k6/" + script).toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(settings);
        builder.environment().put("API", api.address().toString());
        builder.environment().put("TOKEN", Servers.STACK.issuer().token(Site.CALLER.tenant(), Site.CALLER.subject()));
        Process k6 = builder.start();
        try {
            assertThat(k6.waitFor()).as(Files.readString(log)).isEqualTo(exitCode);
            return Files.readString(log);
        } finally {
            k6.destroyForcibly();
        }
    }
}
