package dev.onceward.systemtests.console;

import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import dev.onceward.systemtests.fixture.Site;
import java.net.InetAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** A console with short sign-ins and a fixed tenant, whose source of keys for bearer tokens is down. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConsoleAccessTest {
    private static final Duration LIFETIME = Duration.ofSeconds(3);
    private static final String JWT = "spring.security.oauth2.resourceserver.jwt.";

    @AutoClose("shutdown")
    private final MockOAuth2Server provider = new MockOAuth2Server();

    @AutoClose
    private final Site site = new Site();

    @AutoClose
    private Service console;

    @BeforeAll
    void start() {
        provider.start(InetAddress.getLoopbackAddress(), 0);
        console = Consoles.start(site.launch
                        .with(
                                Consoles.PROVIDER + "issuer-uri",
                                ApiClient.onLoopback(provider.baseUrl().port()) + "/default")
                        .with(JWT + "public-key-location", "")
                        .with(JWT + "jwk-set-uri", ApiClient.onLoopback(Ports.free()) + "/jwks")
                        .with("onceward.console.fixed-tenant", "acme")
                        .with("onceward.console.role-claims", "realm_access.roles")
                        .with("onceward.console.session-lifetime", LIFETIME))
                .awaitReady();
    }

    @Test
    void withoutTheIssuersKeysAScriptIsToldToTryAgain() {
        Reply reply = Site.client(console, "acme", "olga", "onceward.operate").get("/api/overview");
        assertProblem(reply, 503, "service-unavailable");
        assertThat(reply.header("Retry-After")).isEqualTo("1");
    }

    @Test
    void aSessionsLifetimeCountsFromTheSignIn() {
        Reply slowVisit = beginSignIn();
        ApiClient quick = finishSignIn(beginSignIn());
        assertThat(quick.get("/").status()).isEqualTo(200);
        eventually(() -> assertThat(quick.get("/").status()).isEqualTo(302));

        // This session is older than the one that has just ended.
        assertThat(finishSignIn(slowVisit).get("/").status()).isEqualTo(200);
    }

    private Reply beginSignIn() {
        return new ApiClient(console.address(), Map.of()).get("/oauth2/authorization/onceward");
    }

    private ApiClient finishSignIn(Reply toProvider) {
        Map<String, Object> claims = Map.of("realm_access", Map.of("roles", List.of("onceward.operate")));
        provider.enqueueCallback(new DefaultOAuth2TokenCallback("default", "u-17", "JWT", null, claims, 3600));
        return new ApiClient(console.address(), cookieOf(follow(follow(toProvider, Map.of()), cookieOf(toProvider))));
    }

    private static Reply follow(Reply redirect, Map<String, String> headers) {
        URI target = URI.create(redirect.location());
        return new ApiClient(ApiClient.onLoopback(target.getPort()), headers)
                .get(target.getRawPath() + "?" + target.getRawQuery());
    }

    private static Map<String, String> cookieOf(Reply reply) {
        return Map.of("Cookie", reply.header("Set-Cookie").replaceFirst(";.*", ""));
    }
}
