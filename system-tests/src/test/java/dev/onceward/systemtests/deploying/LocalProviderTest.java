package dev.onceward.systemtests.deploying;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.LocalIssuer;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.signin.LocalProvider;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plays the browser and the console, step by step. It follows no redirect. */
class LocalProviderTest {
    private static final URI ADDRESS = ApiClient.onLoopback(Ports.free());
    private static final URI CONSOLE = ApiClient.onLoopback(Ports.free());
    private static final String CALLBACK = CONSOLE + "/login/oauth2/code/onceward";
    private static final ApiClient STRANGER = new ApiClient(ADDRESS, Map.of());

    // The pair in RFC 7636, appendix B.
    private static final String VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
    private static final String CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";
    private static final String AUTHORIZE = "/authorize?response_type=code&client_id=onceward-console&state=a%3Db"
            + "&nonce=n-1&code_challenge_method=S256&code_challenge=" + CHALLENGE + "&redirect_uri=" + CALLBACK;

    @AutoClose
    private static LocalProvider provider;

    @BeforeAll
    static void start(@TempDir Path folder) {
        provider = new LocalProvider(new LocalIssuer(folder), Ports.address(ADDRESS.getPort()), ADDRESS, CONSOLE);
    }

    @Test
    void theLinkSignsInAnAdministratorForTheConsoleAlone() throws Exception {
        JWTClaimsSet claims = signIn(provider.link());
        assertThat(claims.getClaims())
                .containsEntry("roles", "onceward.admin")
                .containsEntry("nonce", "n-1")
                .doesNotContainKey("tenant_id");
        assertThat(claims.getAudience()).containsExactly(LocalProvider.CLIENT).doesNotContain(LocalIssuer.AUDIENCE);
    }

    @Test
    void aTenantsLinkSignsInItsOperator() throws Exception {
        String tenant = "Müller & Söhne + 株式会社";
        assertThat(signIn(LocalProvider.forTenant(provider.link(), tenant)).getClaims())
                .containsEntry("roles", "onceward.operate")
                .containsEntry("tenant_id", tenant);
    }

    @Test
    void aTenantsLinkOpensNothingElse() {
        String link = LocalProvider.forTenant(provider.link(), "acme");
        assertRefused(open(link.replace("&tenant=acme", "")), 403);
        assertRefused(open(link.replace("&tenant=acme", "&tenant=globex")), 403);
    }

    @Test
    void withoutTheLinkNobodyIsSignedIn() {
        // Not even while somebody else's sign-in is under way.
        withPass(provider.link());
        assertThat(List.of("/enter", "/enter?secret=", "/enter?secret=" + "0".repeat(32), AUTHORIZE))
                .map(STRANGER::get)
                .allSatisfy(reply -> {
                    assertRefused(reply, 403);
                    assertThat(reply.body()).contains("onceward console").doesNotContain("secret=");
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"&Tenant=acme", "&acme"})
    void aMistypedTenantMakesNoAdministrator(String addition) {
        assertRefused(open(provider.link() + addition), 400);
    }

    @ParameterizedTest
    @CsvSource({
        "code/onceward, code/onceward/other",
        "client_id=onceward-console, client_id=other",
        "response_type=code, response_type=token",
        "method=S256, method=plain",
        "&code_challenge=, &other="
    })
    void onlyTheConsolesOwnRequestGetsACode(String right, String wrong) {
        assertRefused(withPass(provider.link()).get(AUTHORIZE.replace(right, wrong)), 400);
    }

    @Test
    void aPassAndACodeAreEachGoodOnce() {
        ApiClient browser = withPass(provider.link());
        String code = code(browser);
        assertRefused(browser.get(AUTHORIZE), 403);
        assertThat(exchange(code, VERIFIER).status()).isEqualTo(200);
        assertThat(exchange(code, VERIFIER).text("/error")).isEqualTo("invalid_grant");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", CHALLENGE})
    void aCodeIsWorthNothingWithoutItsVerifier(String verifier) {
        assertThat(exchange(code(withPass(provider.link())), verifier).text("/error"))
                .isEqualTo("invalid_grant");
    }

    @Test
    void aBrokenFormIsRefused() {
        assertRefused(exchange("100%", VERIFIER), 400);
    }

    private static JWTClaimsSet signIn(String link) throws Exception {
        var token = SignedJWT.parse(exchange(code(withPass(link)), VERIFIER).text("/id_token"));
        JWKSet keys = JWKSet.parse(STRANGER.get("/keys").body());
        assertThat(keys.getKeys()).noneMatch(key -> key.isPrivate());
        assertThat(token.verify(new RSASSAVerifier(keys.getKeys().get(0).toRSAKey())))
                .isTrue();
        return token.getJWTClaimsSet();
    }

    private static Reply open(String link) {
        return STRANGER.get(link.substring(ADDRESS.toString().length()));
    }

    private static ApiClient withPass(String link) {
        Reply entered = open(link);
        assertThat(entered.location()).startsWith(CONSOLE + "/");
        return STRANGER.with(
                "Cookie", "other=1; " + entered.header("Set-Cookie").replaceFirst(";.*", ""));
    }

    private static String code(ApiClient browser) {
        String location = browser.get(AUTHORIZE).location();
        assertThat(location).startsWith(CALLBACK + "?code=").endsWith("&state=a%3Db");
        return location.replaceFirst(".*code=(\\w+).*", "$1");
    }

    private static Reply exchange(String code, String verifier) {
        String form = "grant_type=authorization_code&code=" + code + "&code_verifier=" + verifier;
        return STRANGER.send("POST", "/token", BodyPublishers.ofString(form)).join();
    }

    private static void assertRefused(Reply reply, int status) {
        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.location()).isEmpty();
        assertThat(reply.header("Set-Cookie")).isEmpty();
    }
}
