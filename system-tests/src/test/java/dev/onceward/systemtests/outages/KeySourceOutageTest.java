package dev.onceward.systemtests.outages;

import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.joinAll;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.onceward.dev.faults.FaultProxy;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.LocalIssuer;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import dev.onceward.systemtests.fixture.Servers;
import dev.onceward.systemtests.fixture.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeySourceOutageTest {
    @AutoClose
    private final Site site = new Site();

    @Test
    void knownKeysOutlastAnOutageAndUnknownOnesGet503(@TempDir Path folder) throws IOException {
        LocalIssuer first = Servers.STACK.issuer();
        var rotated = new LocalIssuer(folder);
        var published = new AtomicReference<>(first);
        HttpServer source = HttpServer.create(Ports.address(Ports.free()), 0);
        try (var proxy = new FaultProxy(source.getAddress())) {
            String issuer = ApiClient.onLoopback(proxy.port()).toString();
            serve(source, "/.well-known/openid-configuration", () -> "{\"jwks_uri\":\"" + issuer + "/keys\"}");
            serve(source, "/keys", () -> published.get().publicKeysAsJson());
            source.start();
            proxy.stall();
            String prefix = "spring.security.oauth2.resourceserver.jwt.";
            Service api =
                    site.api(site.launch.with(prefix + "issuer-uri", issuer).with(prefix + "public-key-location", ""));
            Function<LocalIssuer, Reply> post = signer -> ApiClient.of(
                            api.address(),
                            signer.sign(
                                    "JWT",
                                    signer.claims("t", newKey())
                                            .put("iss", issuer)
                                            .toString()))
                    .postAsync("/orders", newKey(), order(1))
                    .orTimeout(5, SECONDS)
                    .join();

            eventually(() -> assertThat(api.isHealthy("liveness")).isTrue());
            assertProblem(post.apply(first), 503, "unavailable");
            assertThat(api.isReady()).isFalse();
            proxy.mend();
            api.awaitReady();
            assertProblem(post.apply(rotated), 401, "unauthenticated");

            proxy.stall();
            published.set(rotated);
            assertProblem(post.apply(rotated), 503, "unavailable");
            ApiClient stranger = ApiClient.of(api.address(), rotated.token("t", "s"));
            assertThat(joinAll(30, i -> stranger.postAsync("/orders", newKey(), order(1))))
                    .as("those that hold no place while the source is asked")
                    .anyMatch(reply -> reply.text("/detail").contains("is being fetched"));
            assertThat(post.apply(first).status()).isEqualTo(202);
            assertThat(api.isReady()).isTrue();
            proxy.mend();
            eventually(() -> assertThat(post.apply(rotated).status()).isEqualTo(202));
        } finally {
            source.stop(0);
        }
    }

    private static void serve(HttpServer server, String path, Supplier<String> body) {
        server.createContext(path, exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(body.get().getBytes(UTF_8));
            }
        });
    }
}
