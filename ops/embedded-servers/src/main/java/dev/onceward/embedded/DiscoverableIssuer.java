package dev.onceward.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import tools.jackson.databind.json.JsonMapper;

/** A {@link LocalIssuer} that publishes its key on loopback as real ones do, so that any resource server can find it. */
public final class DiscoverableIssuer {
    private final URI address = ApiClient.onLoopback(Ports.free());
    private final LocalIssuer issuer;

    /** It answers until the JVM ends. */
    public DiscoverableIssuer(Path folder) {
        issuer = new LocalIssuer(folder, address.toString());
        // The server's thread is a daemon if the one that starts it is.
        var daemons = new SimpleAsyncTaskExecutor("issuer-");
        daemons.setDaemon(true);
        daemons.submitCompletable(() -> HttpServers.start(Ports.address(address.getPort()), daemons, this::answer))
                .join();
    }

    public LocalIssuer issuer() {
        return issuer;
    }

    /** These replace whatever an application says of its own issuer. */
    public Map<String, String> environment() {
        Map<String, String> settings = new HashMap<>(issuer.environment());
        settings.put("SPRING_SECURITY_OAUTH2_RESOURCESERVER_JWT_JWK_SET_URI", address + "/keys");
        settings.put("SPRING_SECURITY_OAUTH2_RESOURCESERVER_JWT_JWS_ALGORITHMS", "RS256");
        return settings;
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String json = exchange.getRequestURI().getPath().equals("/keys")
                    ? issuer.publicKeysAsJson()
                    : JsonMapper.shared().writeValueAsString(Map.of("issuer", address, "jwks_uri", address + "/keys"));
            byte[] body = json.getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
