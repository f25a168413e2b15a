package dev.onceward.embedded;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** One process of a service, as production runs it. */
public final class Service extends JavaProcess {
    private final int port;
    private final int managementPort;

    Service(List<String> arguments, Map<String, String> environment, Path log, int port, int managementPort) {
        super(arguments, environment, log);
        this.port = port;
        this.managementPort = managementPort;
    }

    public int port() {
        return port;
    }

    public URI address() {
        return ApiClient.onLoopback(port);
    }

    public URI managementAddress() {
        return ApiClient.onLoopback(managementPort);
    }

    public boolean isReady() {
        return isHealthy("readiness");
    }

    public boolean isHealthy(String group) {
        return management()
                .send("GET", "/actuator/health/" + group, null)
                .handle((reply, failure) -> reply != null && reply.status() == 200)
                .join();
    }

    public Service awaitReady() {
        Patience.until("a service to be ready", Duration.ofMinutes(3), () -> {
            requireAlive();
            return isReady();
        });
        return this;
    }

    public String metrics() {
        return management().get("/actuator/prometheus").body();
    }

    /** The sum of the series that start with the given text. */
    public double metric(String prefix) {
        return metrics()
                .lines()
                .filter(line -> line.startsWith(prefix))
                .map(line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1)))
                .reduce(Double::sum)
                .orElseThrow(() -> new IllegalStateException("No metric starts with " + prefix));
    }

    private ApiClient management() {
        return new ApiClient(managementAddress(), Map.of());
    }
}
