package dev.onceward.systemtests.operating;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.THROW;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Ports;
import dev.onceward.systemtests.fixture.Site;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class TracingTest {
    // In OTLP's protobuf a span starts with its trace id, its id, its tracestate and parent's id if it has them, and
    // its name.
    private static final Pattern SPAN = Pattern.compile(
            "\\x0a\\x10(.{16})\\x12\\x08(.{8})(?:\\x1a.(vendor=\\w+))?(?:\\x22\\x08(.{8}))?\\x2a.([\\w /-]+?)0",
            Pattern.DOTALL);

    private record Exported(String trace, String id, String state, String parent, String name) {}

    private final List<String> received = new CopyOnWriteArrayList<>();

    @Test
    void oneTraceRunsFromThePostThroughKafkaToTheHandler() throws IOException {
        HttpServer collector = HttpServer.create(Ports.address(0), 0);
        collector.createContext("/", exchange -> {
            received.add(new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1));
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        collector.start();
        try (var site = new Site()) {
            Launch exporting = site.launch
                    .with(
                            "management.opentelemetry.tracing.export.otlp.endpoint",
                            ApiClient.onLoopback(collector.getAddress().getPort()) + "/v1/traces")
                    .with("management.opentelemetry.tracing.export.schedule-delay", "100ms")
                    .with("management.tracing.sampling.probability", 1);
            site.processor(exporting);
            ApiClient client = Site.client(site.api(exporting));
            String trace = "0af7651916cd43dd8448eb211c80319c";
            String unsampled = "1".repeat(32);

            client.waiting(25)
                    .with("traceparent", "00-" + unsampled + "-b7ad6b7169203331-00")
                    .post("/orders", newKey(), order(1));
            client.waiting(25)
                    .with("traceparent", "00-" + trace + "-b7ad6b7169203331-01")
                    .with("tracestate", "vendor=kept")
                    .post("/orders", newKey(), order(1));
            client.post("/probes", newKey(), THROW.json("secret-of-the-body"));

            eventually(() -> {
                Exported post = span("POST /orders");
                assertThat(List.of(post.trace(), post.parent())).containsExactly(trace, "b7ad6b7169203331");
                assertThat(span("handle create-order"))
                        .extracting(Exported::trace, Exported::parent, Exported::state)
                        .containsExactly(trace, post.id(), "vendor=kept");
                assertThat(span("handle probe").parent())
                        .isEqualTo(span("POST /probes").id());
            });
            assertThat(spans()).noneMatch(span -> span.trace().equals(unsampled));
            assertThat(site.topic.read())
                    .anySatisfy(message -> assertThat(
                                    message.headers().lastHeader("traceparent").value())
                            .asString(UTF_8)
                            .isEqualTo(
                                    "00-" + trace + "-" + span("POST /orders").id() + "-01"));
            assertThat(received.toString()).contains("IllegalStateException").doesNotContain("secret-of-the-body");
        } finally {
            collector.stop(0);
        }
    }

    private Exported span(String name) {
        assertThat(spans()).extracting(Exported::name).contains(name);
        return spans().stream()
                .filter(span -> span.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private List<Exported> spans() {
        return SPAN.matcher(received.toString())
                .results()
                .map(span -> new Exported(
                        hex(span.group(1)),
                        hex(span.group(2)),
                        requireNonNullElse(span.group(3), ""),
                        hex(requireNonNullElse(span.group(4), "")),
                        span.group(5)))
                .toList();
    }

    private static String hex(String bytes) {
        return HexFormat.of().formatHex(bytes.getBytes(ISO_8859_1));
    }
}
