package dev.onceward.systemtests.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import dev.onceward.systemtests.fixture.Servers;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The installed Prometheus on loopback, with the checkout's configuration at a quicker pace. */
final class Prometheus implements AutoCloseable {
    private static final Pattern TARGET = Pattern.compile("(?<=\")(\\w+):\\d+");

    private final int port = Ports.free();
    private final Process process;

    /** @param services by the host names that the configuration gives them */
    Prometheus(Map<String, Service> services) throws IOException {
        Path folder = Files.createTempDirectory(Servers.STACK.folder(), "prometheus");
        String configuration = TARGET.matcher(OpsFiles.read("ops/prometheus/prometheus.yml"))
                .replaceAll(target ->
                        services.get(target.group(1)).managementAddress().getAuthority());
        Files.writeString(folder.resolve("prometheus.yml"), configuration.replace("15s", "2s"));
        Files.writeString(folder.resolve("alerts.yml"), OpsFiles.read("ops/prometheus/alerts.yml"));
        process = new ProcessBuilder(
                        "prometheus",
                        "--config.file=prometheus.yml",
                        "--storage.tsdb.path=data",
                        "--web.listen-address=" + Ports.LOOPBACK + ":" + port)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Servers.STACK.logs().resolve("prometheus.log").toFile())
                .start();
    }

    List<JsonNode> query(String query) {
        Reply reply = new ApiClient(ApiClient.onLoopback(port), Map.of())
                .get("/api/v1/query?query=" + URLEncoder.encode(query, UTF_8));
        assertThat(reply.status()).as("%s: %s", query, reply.body()).isEqualTo(200);
        return reply.json().at("/data/result").valueStream().toList();
    }

    /** Those that fire, and those that will if nothing changes. */
    List<String> activeAlerts() {
        return query("ALERTS").stream()
                .map(alert -> alert.at("/metric/alertname").asString())
                .toList();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
