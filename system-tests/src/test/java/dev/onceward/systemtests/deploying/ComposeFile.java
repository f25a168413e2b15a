package dev.onceward.systemtests.deploying;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** {@code docker-compose.yml} as Compose reads it, with each host and port in it moved to loopback. */
final class ComposeFile {
    private static final Path FILE = Path.of(System.getProperty("onceward.checkout"), "docker-compose.yml");
    static final Pattern SOCKET = Pattern.compile("([\\w.]+):(\\d{4})\\b");
    private static final String ANY_INTERFACE = "0.0.0.0";

    final JsonNode services;

    // No two services use the same number, so one map serves all containers and the ports that they publish.
    private final Map<String, Integer> ports = new HashMap<>();

    ComposeFile() throws IOException, InterruptedException {
        var builder = new ProcessBuilder(
                "docker-compose", "--file", FILE.toString(), "--profile", "*", "config", "--format", "json");
        // The file's own defaults, whatever the shell or a .env file says.
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().put("COMPOSE_DISABLE_ENV_FILE", "true");
        Process config = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        services = JsonMapper.shared().readTree(config.getInputStream()).path("services");
        assertThat(config.waitFor()).isZero();
    }

    /** For a server that has chosen its port by itself. */
    void move(int port, int local) {
        ports.put(Integer.toString(port), local);
    }

    String module(String service) {
        return services.path(service).at("/build/args/MODULE").asString();
    }

    Map<String, String> environment(String service) {
        return services.path(service)
                .path("environment")
                .propertyStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        variable -> local(variable.getKey(), variable.getValue().asString())));
    }

    List<String> command(String service) {
        return services.path(service)
                .path("command")
                .valueStream()
                .map(argument -> argument.asString().split("=", 2))
                .map(parts -> parts.length == 1 ? parts[0] : parts[0] + "=" + local(parts[0], parts[1]))
                .toList();
    }

    String healthCheckUrl(String service) {
        JsonNode test = services.path(service).at("/healthcheck/test");
        return local("url", test.get(test.size() - 1).asString());
    }

    /** Where the one port that it publishes leads. */
    int publishedPort(String service) {
        return port(services.path(service).at("/ports/0/target").asString());
    }

    private String local(String name, String value) {
        if (name.matches("(?i).*port")) {
            return Integer.toString(port(value));
        }
        if (name.matches("(?i).*(host|listen)")) {
            return host(value);
        }
        return SOCKET.matcher(value)
                .replaceAll(socket -> Matcher.quoteReplacement(host(socket.group(1)) + ":" + port(socket.group(2))));
    }

    private String host(String name) {
        assertThat(services.has(name) || name.equals(Ports.LOOPBACK) || name.equals(ANY_INTERFACE))
                .as("%s is a host that a container knows", name)
                .isTrue();
        return Ports.LOOPBACK;
    }

    private int port(String port) {
        return ports.computeIfAbsent(port, first -> Ports.free());
    }
}
