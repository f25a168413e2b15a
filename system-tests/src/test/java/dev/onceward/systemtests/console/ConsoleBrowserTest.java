package dev.onceward.systemtests.console;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.dev.insurer.Mischief;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.Service;
import dev.onceward.systemtests.fixture.Agency;
import dev.onceward.systemtests.fixture.Agency.Kind;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.Behaviour;
import java.net.InetAddress;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** An operator at work in Chromium, beside a real API, processor and identity provider. */
@Tag("installed")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConsoleBrowserTest {
    private static final String DECIDE = "#decide button";
    private static final String DECIDE_ON_SEVERAL = ".bulk button";

    @AutoClose("shutdown")
    private final MockOAuth2Server provider = new MockOAuth2Server();

    @AutoClose
    private final Agency agency = new Agency();

    private final Site site = agency.site;

    @AutoClose
    private Service console;

    @AutoClose
    private Browser browser;

    @BeforeAll
    void start() {
        Service processor = site.processor(agency.launch.with("onceward.handlers.attempts", 2));
        provider.start(InetAddress.getLoopbackAddress(), 0);
        String issuer = ApiClient.onLoopback(provider.baseUrl().port()) + "/default";
        console = Consoles.start(site.launch.with(Consoles.PROVIDER + "issuer-uri", issuer));
        browser = new Browser(console.address());
        Stream.of(agency.api, processor, console).forEach(Service::awaitReady);
    }

    @Test
    void anOperatorFindsAParkedCommandAndRetriesIt() {
        String key = newKey();
        UUID id = park("acme", key, Behaviour.THROW_TWICE.json("Invoice 2291"));
        signIn("acme", "onceward.operate");
        assertThat(browser.text("#stuck")).contains(key, "Not yet");

        browser.type("q", " \"" + key.toUpperCase(Locale.ROOT) + "\" ");
        browser.enter("[name=q]");
        browser.enter("td.key a");
        assertThat(browser.text("#error")).contains("Not yet");
        assertThat(browser.text("#request")).contains("Invoice 2291");
        browser.photograph("parked");

        // A retry counts from 1 again, so this stands for the deploy that mends the handler.
        agency.sql(
                "update onceward.commands set request = convert_to(?, 'UTF8') where id = ?",
                Behaviour.SUCCEED.json(),
                id);
        browser.choose("retry");
        browser.type("reason", "The handler is mended");
        browser.enter(DECIDE);
        assertThat(browser.text("[role=status]")).contains("Retried");
        site.awaitOneEffectEach(List.of(id));
        browser.open("/commands/" + id);
        assertThat(browser.text("#history"))
                .containsSubsequence("Accepted", "Retried", "olga (u-17)", "The handler is mended", "Succeeded");
    }

    @Test
    void aVerdictEndsADoubtAndARefusedOneKeepsWhatWasTyped() {
        UUID id = agency.submit(Kind.NEITHER, newKey(), Mischief.ACT_AND_DROP_REPLY);
        agency.awaitLeftForOperator(Kind.NEITHER, id);
        signIn("acme", "onceward.operate");
        browser.enter(".figures a[href$=awaiting_verification]");
        browser.enter("td.key a[href$='" + id + "']");

        browser.choose("happened");
        browser.type("answer", "{\"quoteNumber\":\"Q-7\",\"premium\":777");
        browser.type("reason", "Şule saw it in their portal");
        browser.enter(DECIDE);
        assertThat(browser.text("[role=alert]")).contains("not valid JSON at line 1");
        assertThat(browser.value("reason")).isEqualTo("Şule saw it in their portal");
        browser.photograph("verdict");

        browser.choose("happened");
        browser.type("answer", browser.value("answer") + "}");
        browser.enter(DECIDE);
        agency.awaitDoneOnce(Kind.NEITHER, id);
        assertThat(Site.client(agency.api).get("/commands/" + id).text("/result/premium"))
                .isEqualTo("777");
        browser.open("/commands/" + id);
        assertThat(browser.text("#history")).contains("Verdict: it happened", "Şule saw it");
    }

    @Test
    void parkedCommandsAreRejectedByTicksOrAllAtOnce() {
        List<UUID> ids = Stream.generate(() -> park("globex", newKey(), Behaviour.THROW.json()))
                .limit(3)
                .toList();
        UUID foreign = park("initech", newKey(), Behaviour.THROW.json());
        signIn("globex", "onceward.operate");
        browser.open("/commands?state=parked");
        browser.choose(ids.get(0).toString());
        browser.choose("reject");
        browser.type("reason", " ");
        browser.enter(DECIDE_ON_SEVERAL);
        assertThat(browser.text("[role=alert]")).contains("Give a reason");
        browser.photograph("bulk");
        browser.choose("reject");

        browser.type("reason", "Test data");
        browser.enter(DECIDE_ON_SEVERAL);
        assertThat(states(ids)).containsExactly("rejected", "parked", "parked");

        browser.choose("true");
        browser.choose("reject");
        browser.type("reason", "Test data");
        browser.enter(DECIDE_ON_SEVERAL);
        assertThat(browser.text("[role=status]")).contains("2");
        assertThat(states(ids)).containsOnly("rejected");
        assertThat(states(List.of(foreign))).containsOnly("parked");
    }

    @Test
    void aVerdictThatDoesNotFitIsRefusedByItsMembers() {
        UUID id = agency.submit(Kind.NEITHER, newKey(), Mischief.ACT_AND_DROP_REPLY);
        agency.awaitLeftForOperator(Kind.NEITHER, id);
        signIn("acme", "onceward.operate");
        browser.open("/commands/" + id);

        browser.choose("happened");
        browser.type("answer", "{\"quoteNumber\":\"Q-7\",\"premum\":5}");
        browser.type("reason", "Phoned");
        browser.enter(DECIDE);

        assertThat(browser.text("[role=alert]")).contains("/premum");
        assertThat(browser.all("#decide input:checked")).isEmpty();
        assertThat(states(List.of(id))).containsOnly("awaiting_verification");
    }

    @Test
    void thePageShowsEachCallAndGoingBackSendsNoFurtherOne() {
        UUID id = agency.submit(Kind.NEITHER, newKey(), Mischief.DROP_REQUEST, Mischief.ACT_AND_DROP_REPLY);
        agency.awaitLeftForOperator(Kind.NEITHER, id);
        signIn("acme", "onceward.operate");
        browser.open("/commands/" + id);
        browser.choose("send-again");
        browser.type("reason", "They have nothing");
        browser.enter(DECIDE);
        eventually(() -> assertThat(agency.insurer.ledger().requests(id)).isEqualTo(2));
        agency.awaitLeftForOperator(Kind.NEITHER, id);

        browser.driver.navigate().back();

        assertThat(browser.all("#decide input:checked")).isEmpty();
        browser.open("/commands/" + id);
        assertThat(browser.text("#history")).containsSubsequence("A call", "They have nothing", "A call");
    }

    @Test
    void allThatASearchFoundLeavesOutWhatWasParkedSince() {
        UUID shown = park("wonka", newKey(), Behaviour.THROW.json());
        signIn("wonka", "onceward.operate");
        browser.open("/commands?state=parked");
        UUID unseen = park("wonka", newKey(), Behaviour.THROW.json());

        browser.choose("true");
        browser.choose("reject");
        browser.type("reason", "Test data");
        browser.enter(DECIDE_ON_SEVERAL);

        assertThat(states(List.of(shown, unseen))).containsExactly("rejected", "parked");
    }

    @Test
    void markupShowsAsText() {
        String markup = "</textarea></pre><img id=x src=x>'><b id=x>[[${7*7}]]&amp;";
        UUID id = park("hooli", markup, Behaviour.THROW.json(markup));
        signIn("hooli", "onceward.operate");
        assertThat(browser.text("td.key")).isEqualTo(markup);
        browser.type("q", markup);
        browser.enter("[name=q]");
        assertThat(browser.value("q")).isEqualTo(markup);
        assertThat(browser.all("#x")).isEmpty();

        browser.enter("td.key a");
        browser.choose("retry");
        browser.type("reason", markup);
        browser.enter(DECIDE);
        site.awaitState(id, "parked");
        browser.open("/commands/" + id);
        assertThat(List.of("#key", "#request", "#error", "#history"))
                .allSatisfy(part -> assertThat(browser.text(part)).contains(markup));
        assertThat(browser.all("#x")).isEmpty();
        assertThat(inSession().get("/").header("Content-Security-Policy")).startsWith("default-src 'none'");
    }

    @Test
    void aForgedPostFailsThoughItCarriesTheSession() {
        UUID id = park("umbrella", newKey(), Behaviour.THROW.json());
        signIn("umbrella", "onceward.operate");
        assertThat(post("/commands/" + id, "action=reject&reason=Forged")).isEqualTo(403);
        assertThat(post("/commands", "action=reject&reason=Forged&all=true&_csrf=guess"))
                .isEqualTo(403);
        assertThat(post("/api/commands/" + id + "/reject", "{\"reason\":\"Forged\"}"))
                .isEqualTo(401);
        assertThat(states(List.of(id))).containsOnly("parked");

        assertThat(post("/commands/" + id, "action=reject&reason=Meant&_csrf=" + browser.value("_csrf")))
                .isEqualTo(302);
        assertThat(states(List.of(id))).containsOnly("rejected");
    }

    @Test
    void anotherTenantsOperatorSeesNothingAndChangesNothing() {
        String key = newKey();
        UUID id = park("acme", key, Behaviour.THROW.json());
        signIn("stranger", "onceward.operate");
        String genuine = "action=reject&reason=Mine&_csrf=" + browser.value("_csrf");
        browser.photograph("quiet");
        for (String page : List.of("/", "/commands", "/commands?tenant=acme", "/commands?q=" + id, "/commands/" + id)) {
            browser.open(page);
            assertThat(browser.driver.getPageSource()).doesNotContain(key);
        }
        assertThat(browser.text("h1")).isEqualTo("Not Found");
        assertThat(post("/commands/" + id, genuine)).isEqualTo(404);
        assertThat(post("/commands", genuine + "&id=" + id)).isEqualTo(302);
        assertThat(post("/commands", genuine + "&all=true&tenant=acme")).isEqualTo(400);
        assertThat(states(List.of(id))).containsOnly("parked");

        signIn("acme", "orders");
        assertThat(browser.text("[role=alert]")).contains("onceward.operate");
        browser.photograph("forbidden");
    }

    @Test
    void anAdministratorSeesEveryTenantAndTheProvidersEvidence() {
        park("initech", "invoice-2027-00418", Behaviour.THROW_TWICE.json());
        Site.client(agency.api, "globex", "shop").waiting(25).post("/orders", newKey(), order(2));
        agency.awaitLeftForOperator(Kind.NEITHER, agency.submit(Kind.NEITHER, newKey(), Mischief.DROP_REQUEST));
        UUID issued = agency.submit(Kind.CAN_BE_ASKED, newKey());
        agency.awaitDoneOnce(Kind.CAN_BE_ASKED, issued);
        agency.sql("""
                insert into onceward.evidence (command_id, lease, contradicts, state, code, response)
                values (?, gen_random_uuid(), true, 'rejected', '422', '{"error":"quote-expired"}')
                """, issued);

        signIn("none", "onceward.admin");
        assertThat(browser.text("#stuck")).contains("initech", "acme");
        browser.photograph("overview");
        browser.open("/commands");
        browser.photograph("commands");
        browser.open("/");
        browser.enter("#contradicted td.key a");
        assertThat(browser.text("#evidence")).contains("Contradicts the record", "quote-expired", "Succeeded");
        browser.photograph("evidence");
        browser.choose("acknowledge");
        browser.type("reason", "The insurer confirms the policy");
        browser.enter(DECIDE);
        browser.open("/");
        assertThat(browser.all("#contradicted")).isEmpty();
    }

    @Test
    void aSessionThatHasEndedOpensNothingAndLosesNoWords() {
        UUID id = park("soylent", newKey(), Behaviour.THROW.json());
        signIn("soylent", "onceward.operate");
        browser.open("/commands/" + id);
        assertThat(post("/logout", "_csrf=" + browser.value("_csrf"))).isEqualTo(302);
        browser.choose("reject");
        browser.type("reason", "After a long phone call");
        browser.enter(DECIDE);
        assertThat(browser.text("main")).contains("Nothing was changed", "After a long phone call");
        browser.photograph("ended");
        browser.enter("a.button");
        assertThat(browser.text("h1")).isEqualTo("You are signed out");
        browser.photograph("sign-in");
        assertThat(states(List.of(id))).containsOnly("parked");
    }

    @Test
    void visitorsWhoNeverSignInDisplaceEachOtherAndNoOperator() {
        signIn("acme", "onceward.operate");
        var visitor = new ApiClient(console.address(), Map.of());
        for (int visit = 0; visit < 600; visit++) {
            assertThat(visitor.get("/").header("Set-Cookie")).startsWith("ONCEWARD_CONSOLE=");
        }
        assertThat(console.metric("tomcat_sessions_active_current_sessions")).isBetween(501.0, 550.0);
        assertThat(inSession().get("/").status()).isEqualTo(200);
    }

    private void signIn(String tenant, String role) {
        Map<String, Object> claims = Map.of("tenant_id", tenant, "roles", List.of(role), "preferred_username", "olga");
        provider.enqueueCallback(new DefaultOAuth2TokenCallback("default", "u-17", "JWT", null, claims, 3600));
        browser.open("/sign-in");
        browser.driver.manage().deleteAllCookies();
        browser.open("/");
    }

    private UUID park(String tenant, String key, String body) {
        UUID id = Site.client(agency.api, tenant, "billing")
                .post("/probes", key, body)
                .commandId();
        site.awaitState(id, "parked");
        return id;
    }

    private List<Object> states(List<UUID> ids) {
        return ids.stream().map(id -> site.recordOf(id).get("state")).toList();
    }

    private ApiClient inSession() {
        var cookie = browser.driver.manage().getCookieNamed("ONCEWARD_CONSOLE");
        return new ApiClient(console.address(), Map.of("Cookie", cookie.getName() + "=" + cookie.getValue()));
    }

    private int post(String path, String form) {
        return inSession()
                .with("Content-Type", "application/x-www-form-urlencoded")
                .send("POST", path, BodyPublishers.ofString(form))
                .join()
                .status();
    }
}
