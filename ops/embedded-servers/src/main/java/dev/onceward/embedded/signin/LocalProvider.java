package dev.onceward.embedded.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.util.Base64URL;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.HttpServers;
import dev.onceward.embedded.LocalIssuer;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Ports;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Signs in whoever opens its {@link #link}, by OpenID's code flow with PKCE. One console is its only client.
 *
 * <p>The link leaves a pass in a cookie, and sends the browser to the console, which sends it back for a code. A
 * browser shows its cookies to every port of a host, so the pass is good only once.
 */
public final class LocalProvider implements AutoCloseable {
    public static final String CLIENT = "onceward-console";

    private static final String PASS_COOKIE = "onceward-pass";
    private static final String GET_THE_LINK = """
            Open the link that was printed at the start, or that one of these prints. It is new at each start.

                ./onceward console
                docker compose exec issuer onceward console""";

    private record Grant(ObjectNode claims, String challenge) {}

    private final LocalIssuer issuer;
    private final URI address;
    private final URI console;
    private final String secret = Tickets.unguessable();
    private final Tickets<ObjectNode> passes = new Tickets<>();
    private final Tickets<Grant> codes = new Tickets<>();
    private final ExecutorService threads = Executors.newFixedThreadPool(16);
    private final HttpServer server;

    /** Listens on the socket. The two addresses are the provider's and the console's, as a browser sees them. */
    public LocalProvider(LocalIssuer issuer, InetSocketAddress socket, URI address, URI console) {
        this.issuer = issuer;
        this.address = address;
        this.console = console;
        server = HttpServers.start(socket, threads, this::handle);
    }

    /** On any free port. */
    public static LocalProvider onLoopback(LocalIssuer issuer, URI console) {
        int port = Ports.free();
        return new LocalProvider(issuer, Ports.address(port), ApiClient.onLoopback(port), console);
    }

    /** Signs in an administrator. */
    public String link() {
        return address.resolve("/enter?secret=" + secret).toString();
    }

    /** Turns a {@link #link} into one that signs in an operator of the tenant, and nobody else. */
    public static String forTenant(String link, String tenant) {
        int start = link.lastIndexOf('=') + 1;
        return link.substring(0, start) + secretFor(tenant, link.substring(start)) + "&tenant="
                + URLEncoder.encode(tenant, UTF_8);
    }

    /** What a console on this machine needs to know of it. */
    public Map<String, String> consoleSettings() {
        String prefix = "spring.security.oauth2.client.";
        return Map.of(
                prefix + "registration.onceward.client-id", CLIENT,
                prefix + "provider.onceward.authorization-uri", address + "/authorize",
                prefix + "provider.onceward.token-uri", address + "/token",
                prefix + "provider.onceward.jwk-set-uri", address + "/keys");
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            var visit = new Visit(exchange);
            try {
                switch (visit.route()) {
                    case "GET /enter" -> enter(visit);
                    case "GET /authorize" -> authorize(visit);
                    case "POST /token" -> token(visit);
                    case "GET /keys" -> visit.json(200, issuer.publicKeysAsJson());
                    default -> visit.text(404, "This signs you in to Onceward's console. " + GET_THE_LINK);
                }
            } catch (IllegalArgumentException e) {
                visit.text(400, "A parameter is not percent-encoded.");
            }
        }
    }

    private void enter(Visit visit) throws IOException {
        Map<String, String> query = visit.query();
        String tenant = query.get("tenant");
        if (!same(tenant == null ? secret : secretFor(tenant, secret), query.getOrDefault("secret", ""))) {
            visit.text(403, "This link is old or incomplete. " + GET_THE_LINK);
        } else if (!Set.of("secret", "tenant").containsAll(query.keySet())) {
            // A mistyped tenant parameter must not sign an operator in as administrator.
            visit.text(400, "Nothing may be added to the link. For a tenant's operator, ask for one with --tenant.");
        } else {
            visit.header(
                    "Set-Cookie",
                    PASS_COOKIE + "=" + passes.issue(claims(tenant)) + "; Path=/authorize; HttpOnly; SameSite=Lax");
            // Starts a new sign-in, because the console's front page would keep an existing session.
            visit.redirect(console.resolve("/oauth2/authorization/onceward").toString());
        }
    }

    private void authorize(Visit visit) throws IOException {
        Map<String, String> query = visit.query();
        Optional<ObjectNode> claims = visit.cookies(PASS_COOKIE)
                .flatMap(pass -> passes.redeem(pass).stream())
                .findFirst();
        String challenge = query.getOrDefault("code_challenge", "");
        if (claims.isEmpty()) {
            visit.text(403, "You are not signed in. " + GET_THE_LINK);
        } else if (!CLIENT.equals(query.get("client_id")) || !callback().equals(query.get("redirect_uri"))) {
            visit.text(400, "The only client is " + CLIENT + ", with the redirect_uri " + callback());
        } else if (!"code".equals(query.get("response_type"))
                || !"S256".equals(query.get("code_challenge_method"))
                || challenge.isEmpty()) {
            visit.text(400, "Only response_type=code is served, with a code_challenge by the method S256.");
        } else {
            Optional.ofNullable(query.get("nonce"))
                    .ifPresent(nonce -> claims.get().put("nonce", nonce));
            visit.redirect(callback() + "?code=" + codes.issue(new Grant(claims.get(), challenge)) + "&state="
                    + URLEncoder.encode(query.getOrDefault("state", ""), UTF_8));
        }
    }

    // The client has no secret. The PKCE verifier proves that it started this sign-in.
    private void token(Visit visit) throws IOException {
        Map<String, String> form = visit.form();
        Optional<Grant> grant = codes.redeem(form.getOrDefault("code", ""))
                .filter(open -> same(open.challenge(), digestOf(form.getOrDefault("code_verifier", ""))));
        ObjectNode answer = JsonNodeFactory.instance.objectNode();
        if (grant.isEmpty()) {
            visit.json(400, answer.put("error", "invalid_grant").toString());
        } else {
            // OAuth requires an access token. The console reads only the ID token, so this one is a random dummy.
            answer.put("access_token", Tickets.unguessable())
                    .put("token_type", "Bearer")
                    .put("id_token", issuer.sign("JWT", grant.get().claims().toString()));
            visit.json(200, answer.toString());
        }
    }

    private ObjectNode claims(@Nullable String tenant) {
        ObjectNode claims = tenant == null
                ? issuer.claims("", "local-administrator")
                        .put("roles", "onceward.admin")
                        .without("tenant_id")
                : issuer.claims(tenant, "local-operator").put("roles", "onceward.operate");
        return claims.put("iss", address.toString())
                .put("aud", CLIENT)
                .put("iat", Instant.now().getEpochSecond());
    }

    private String callback() {
        return console.resolve("/login/oauth2/code/onceward").toString();
    }

    private static String secretFor(String tenant, String secret) {
        return digestOf(tenant + "/" + secret);
    }

    private static String digestOf(String text) {
        MessageDigest sha256 = Patience.unchecked(() -> MessageDigest.getInstance("SHA-256"));
        return Base64URL.encode(sha256.digest(text.getBytes(UTF_8))).toString();
    }

    private static boolean same(String known, String given) {
        return MessageDigest.isEqual(known.getBytes(UTF_8), given.getBytes(UTF_8));
    }
}
