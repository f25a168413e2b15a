package dev.onceward.systemtests.console;

import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.dev.faults.StalledClients;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.LocalIssuer;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import dev.onceward.handler.Caller;
import dev.onceward.runtime.json.Json;
import dev.onceward.runtime.json.StrictJson;
import dev.onceward.runtime.tracing.TraceHeaders;
import dev.onceward.schema.Fingerprint;
import dev.onceward.schema.Ids;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.Submission;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.SubmissionStore;
import dev.onceward.systemtests.fixture.Servers;
import dev.onceward.systemtests.fixture.Site;
import java.net.URLEncoder;
import java.net.http.HttpRequest.BodyPublishers;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The console alone, on records that no processor touches. Each test has a tenant of its own. */
class ConsoleApiTest {
    private static final LocalIssuer ISSUER = Servers.STACK.issuer();
    private static final String NOBODY = ApiClient.onLoopback(Ports.free()).toString();
    private static final String REASON = "{\"reason\":\"Mended\"}";

    @AutoClose
    private static final Site SITE = new Site();

    @AutoClose
    private static final Service CONSOLE = Consoles.start(SITE.launch
                    .with(Consoles.PROVIDER + "authorization-uri", NOBODY + "/authorize")
                    .with(Consoles.PROVIDER + "token-uri", NOBODY + "/token")
                    .with(Consoles.PROVIDER + "jwk-set-uri", NOBODY + "/jwks"))
            .awaitReady();

    private static final String FIRST_METRICS = CONSOLE.metrics();

    private final String tenant = newKey();
    private final ApiClient operator = Site.client(CONSOLE, tenant, "olga", "onceward.operate");
    private final ApiClient admin = Site.client(CONSOLE, "elsewhere", "ada", "onceward.admin");

    @Test
    void onlyAGoodTokenWithRightsGetsIn() {
        assertProblem(operator.with("Authorization", null).get("/api/overview"), 401, "unauthorized");
        Map.of("aud", "another-service", "iss", "urn:another").forEach((claim, value) -> {
            var claims = ISSUER.claims(tenant, "eve").put("roles", "onceward.admin");
            assertProblem(with(claims.put(claim, value)).get("/api/overview"), 401, "unauthorized");
        });
        var endless = ISSUER.claims(tenant, "eve").put("roles", "onceward.admin");
        assertProblem(with(endless.without("exp")).get("/api/overview"), 401, "unauthorized");

        Reply caller = Site.client(CONSOLE, tenant, "alice", "orders").get("/api/overview");
        assertThat(caller.status()).isEqualTo(403);
        assertThat(caller.text("/detail")).contains("onceward.operate");
        var tenantless = ISSUER.claims(tenant, "eve").put("roles", "onceward.operate");
        assertThat(with(tenantless.without("tenant_id")).get("/api/overview").status())
                .isEqualTo(403);

        var unusable = ISSUER.claims(tenant, "").put("roles", "onceward.admin").put("client_id", "shared");
        assertThat(with(unusable).get("/api/overview").status()).isEqualTo(403);

        assertThat(admin.get("/").location()).as("a token opens no page").endsWith("/oauth2/authorization/onceward");
        assertThat(admin.get("/oauth2/authorization/onceward").location())
                .startsWith(NOBODY + "/authorize")
                .contains("code_challenge_method=S256");
    }

    @Test
    @Tag("slow")
    void aCrowdThatStallsKeepsNoOperatorFromAnAnswer() {
        try (var crowd = new StalledClients(CONSOLE.port(), "none", 5_000, StalledClients.Stall.values())) {
            assertThat(operator.send("GET", "/api/overview", null)
                            .orTimeout(5, SECONDS)
                            .join()
                            .status())
                    .isEqualTo(200);
        }
    }

    @Test
    void rightsComeFromRolesAndNeverFromAScope() {
        ObjectNode assigned = ISSUER.claims(tenant, "olga");
        assigned.putArray("roles").add("onceward.operate");

        assertThat(with(ISSUER.claims(tenant, "eve").put("scope", "onceward.admin"))
                        .get("/api/overview")
                        .status())
                .isEqualTo(403);
        assertThat(with(assigned).get("/api/overview").status()).isEqualTo(200);
    }

    @Test
    void aCommandThatIsKnownToHaveHappenedCannotBeRejected() {
        UUID id = inDoubt();
        post(operator, id + "/happened", "{\"reason\":\"Phoned\",\"answer\":{}}");
        sql("update onceward.unfinished set state = 'parked', run_at = null, publish_at = null where id = ?", id);

        assertThat(post(operator, "reject", several(id)).text("/refused/0/detail"))
                .contains("known to have happened");
        assertThat(SITE.recordOf(id)).containsEntry("state", "parked");
    }

    @Test
    void onlyAnAdministratorSeesAndAcknowledgesALossOfCommits() {
        sql("insert into onceward.losses (started_at, restored) values (now(), ?)", 7);
        String acknowledge = "/api/losses/" + admin.get("/api/overview").text("/losses/0/id") + "/acknowledge";

        assertThat(operator.get("/api/overview").json().get("losses")).isEmpty();
        assertProblem(
                operator.send("POST", acknowledge, BodyPublishers.ofString(REASON))
                        .join(),
                404,
                "not-found");
        assertThat(admin.send("POST", acknowledge, BodyPublishers.ofString(REASON))
                        .join()
                        .json()
                        .get("losses"))
                .isEmpty();
    }

    @Test
    void anotherTenantsOperatorSeesNothingAndChangesNothing() {
        String key = newKey();
        UUID id = parked(key);
        contradict(id);
        ApiClient stranger = Site.client(CONSOLE, newKey(), "eve", "onceward.operate");

        assertThat(List.of("", "q=" + id, "q=" + key, "tenant=" + tenant, "type=probe", "state=parked"))
                .allSatisfy(query -> {
                    assertThat(found(stranger, query)).isEmpty();
                    assertThat(found(operator, query)).containsExactly(id);
                    assertThat(found(admin, query)).contains(id);
                });
        assertThat(stranger.get("/api/overview").body()).doesNotContain(id.toString());
        assertThat(stranger.get("/api/overview").text("/unfinished/parked")).isEqualTo("0");
        assertThat(stranger.get("/api/overview").text("/contradictions")).isEqualTo("0");
        assertThat(stranger.get("/api/overview").text("/perMinute/accepted")).isEqualTo("0.0");
        assertProblem(stranger.get("/api/commands/" + id), 404, "not-found");
        assertProblem(post(stranger, id + "/reject", REASON), 404, "not-found");
        assertThat(post(stranger, "retry", several(id)).text("/refused/0/id")).isEqualTo(id.toString());
        assertThat(SITE.recordOf(id)).containsEntry("state", "parked");

        assertThat(post(admin, id + "/reject", REASON).text("/command/state")).isEqualTo("rejected");
    }

    @Test
    void anActionNeedsAReasonAndIsAuditedAndCounted() {
        assertThat(List.of("retry", "reject", "happened", "did-not-happen", "send-again", "acknowledge"))
                .allSatisfy(action -> assertThat(FIRST_METRICS).contains(counter(action) + " 0.0"));
        UUID id = parked(newKey());
        double before = CONSOLE.metric(counter("retry"));
        for (String bad : List.of(
                "{}", "{\"reason\":\" \u00a0\"}", "{\"reason\":1}", "{\"reason\":\"a\",\"raeson\":\"b\"}", "reason")) {
            assertProblem(post(operator, id + "/retry", bad), 400, "bad-request");
        }
        assertProblem(post(operator, id + "/send-again", REASON), 409, "conflict");

        Reply retried = post(operator, id + "/retry", REASON);
        assertThat(retried.text("/command/state")).isEqualTo("pending");
        assertThat(Stream.of("event", "operator", "reason").map(member -> retried.text("/history/1/" + member)))
                .containsExactly("retry", "olga", "Mended");
        assertThat(post(operator, id + "/retry", REASON).text("/detail")).contains("pending");
        assertThat(CONSOLE.metric(counter("retry"))).isEqualTo(before + 1);
    }

    @Test
    void oneRefusalHoldsNoOtherCommandBack() {
        UUID inDoubt = inDoubt();
        UUID parked = parked(newKey());

        Reply tally = post(operator, "reject", several(inDoubt, parked));
        assertThat(tally.text("/done/0")).isEqualTo(parked.toString());
        assertThat(tally.text("/refused/0/detail")).contains("may have had an effect");
        assertThat(found(operator, "state=rejected")).containsExactly(parked);
        assertThat(found(operator, "state=awaiting_verification")).containsExactly(inDoubt);
    }

    @Test
    void aVerdictRestsOnAReadingFromAfterTheLastCall() {
        UUID id = inDoubt();
        sql("update onceward.unfinished set call_ends_at = now() + '1 hour' where id = ?", id);
        assertThat(post(operator, id + "/send-again", asRead(id)).text("/detail"))
                .contains("under way");
        endCall(id);
        String first = asRead(id);
        sql("update onceward.unfinished set lease = gen_random_uuid(), last_error = 'Looked up' where id = ?", id);
        assertThat(post(operator, id + "/send-again", first).status()).isEqualTo(200);
        assertStale(post(operator, id + "/send-again", first));

        String beforeTheCall = asRead(id);
        assertThat(post(operator, id + "/did-not-happen", beforeTheCall).text("/detail"))
                .contains("sent again");
        endCall(id);
        assertStale(post(operator, id + "/send-again", beforeTheCall));
        assertStale(post(operator, id + "/did-not-happen", beforeTheCall));
        assertThat(post(operator, id + "/did-not-happen", asRead(id)).status()).isEqualTo(200);
    }

    @Test
    void ofTwoVerdictsFromOneReadingOneIsTaken() throws SQLException {
        UUID id = inDoubt();
        String verdict = asRead(id);
        try (Connection holder = SITE.database.dataSource().getConnection();
                Statement statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute("select from onceward.unfinished where id = '" + id + "' for update");
            var replies = Map.of("happened", verdict.replace("{", "{\"answer\":{},"), "did-not-happen", verdict)
                    .entrySet()
                    .stream()
                    .map(given -> operator.send(
                            "POST",
                            "/api/commands/" + id + "/" + given.getKey(),
                            BodyPublishers.ofString(given.getValue())))
                    .toList();
            eventually(() -> assertThat(SITE.database
                            .jdbc()
                            .sql(
                                    "select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'")
                            .query(Long.class)
                            .single())
                    .isEqualTo(2));
            holder.commit();
            assertThat(replies).map(reply -> reply.join().status()).containsExactlyInAnyOrder(200, 409);
        }
    }

    @Test
    void aContradictionThatWasNotReadIsNotAcknowledged() {
        UUID id = parked(newKey());
        contradict(id);
        String reading = asRead(id);
        contradict(id);
        assertStale(post(operator, id + "/acknowledge", reading));
        assertThat(post(operator, id + "/acknowledge", asRead(id)).text("/contradicted"))
                .isEqualTo("false");
    }

    @Test
    void aVerdictThatIsNotSettledCanBeReplaced() {
        UUID id = inDoubt();
        assertProblem(post(operator, id + "/happened", REASON), 400, "bad-request");
        String withAnswer = "{\"reason\":\"Phoned\",\"answer\":{\"premium\":7}}";
        assertProblem(post(operator, id + "/did-not-happen", withAnswer), 400, "bad-request");
        assertThat(post(operator, id + "/happened", withAnswer).text("/progress/decision"))
                .isEqualTo("{\"premium\":7}");
        assertThat(post(operator, id + "/did-not-happen", REASON).text("/progress/decision"))
                .contains("not-carried-out");
    }

    @Test
    void theOverviewShowsAContradictionUntilItIsAcknowledged() {
        UUID oldest = record(newKey());
        UUID id = parked(newKey());
        contradict(id);
        Reply overview = operator.get("/api/overview");
        assertThat(overview.text("/perMinute/accepted")).isEqualTo("0.4");
        assertThat(overview.json().get("unfinished"))
                .hasToString("{\"pending\":1,\"calling\":0,\"awaiting_verification\":0,\"parked\":1}");
        assertThat(overview.text("/oldestUnfinished/id")).isEqualTo(oldest.toString());
        assertThat(List.of(overview.text("/stuck/0/id"), overview.text("/contradicted/0/id")))
                .containsOnly(id.toString());

        assertThat(post(operator, id + "/acknowledge", REASON).text("/evidence/0/contradicts"))
                .isEqualTo("true");
        assertThat(operator.get("/api/overview").text("/contradictions")).isEqualTo("0");
        contradict(id);
        assertThat(operator.get("/api/overview").text("/contradictions")).isEqualTo("1");
    }

    @Test
    void aPastedKeyOrIdIsFound() {
        String key = newKey();
        UUID id = record(key);
        for (String text : List.of(key, id.toString())) {
            String upper = text.toUpperCase(Locale.ROOT);
            assertThat(List.of(upper, " " + text + "\r\n", "\"" + upper + "\"", "\u00a0\u201c" + text + "\u201d"))
                    .allSatisfy(pasted -> assertThat(byKey(pasted)).containsExactly(id));
        }
        assertThat(byKey("https://api.example/commands/" + id)).containsExactly(id);

        UUID odd = record("'50% \"off\"'");
        assertThat(byKey("'50% \"off\"'")).containsExactly(odd);
        assertThat(byKey("\"'50% \\\"off\\\"'\"")).containsExactly(odd);
        assertThat(byKey("%")).isEmpty();
        assertThat(List.of("q=%00", "state=lost", "before=1"))
                .allSatisfy(bad -> assertProblem(operator.get("/api/commands?" + bad), 400, "bad-request"));
    }

    @Test
    void pagesHoldEveryMatchOnceHoweverFarApartTheyLie() {
        // Of 24,000 commands, half are this tenant's. It has few rejections, and the other tenant has nothing else.
        sql("""
                with made as (
                  insert into onceward.commands (id, tenant, subject, type, key, fingerprint_version, fingerprint)
                  select (lpad(to_hex(1e12::bigint + n * 100), 12, '0') || '70008000000000000000')::uuid,
                         case when n % 2 = 0 then ? else 'other' end, 'alice', 'old', n, 1, ''
                  from generate_series(1, 24000) as n
                  returning id, key::int as n
                )
                insert into onceward.outcomes (id, attempts, state)
                select id, 1, case when n % 2 = 1 or n <= 120 or n = 24000 then 'rejected' else 'succeeded' end from made
                """, tenant);
        List<String> keys = new ArrayList<>();
        List<Integer> sizes = new ArrayList<>();
        String before = "";
        do {
            Reply page = operator.get("/api/commands?state=rejected&before=" + before);
            keys.addAll(page.json().findValuesAsString("key"));
            sizes.add(page.json().get("commands").size());
            before = page.json().get("next").isNull() ? "" : page.text("/next");
        } while (!before.isEmpty());

        assertThat(sizes).containsExactly(1, 50, 10);
        assertThat(keys)
                .containsExactlyElementsOf(Stream.concat(Stream.of(24_000), Stream.iterate(120, n -> n > 0, n -> n - 2))
                        .map(Object::toString)
                        .toList());
    }

    @Test
    void aQuietTenantInALargeTableIsSearchedAStretchAtATime() {
        UUID old = UUID.fromString("00e00000-0000-7000-8000-000000000000");
        UUID recent = record(newKey());
        sql("""
                insert into onceward.commands (id, tenant, subject, type, key, fingerprint_version, fingerprint)
                values ('%s', ?, 'alice', 'old', 'k', 1, '')
                """.formatted(old), tenant);
        sql("insert into onceward.outcomes (id, attempts, state) values (?, 1, 'succeeded')", old);
        assertThat(found(operator, "")).containsExactly(recent, old);

        SITE.database
                .jdbc()
                .sql("alter table onceward.commands set (autovacuum_enabled = false)")
                .update();
        String estimate = "update pg_class set reltuples = ? where oid = 'onceward.commands'::regclass";
        sql(estimate, 6_000_000);
        try {
            assertThat(found(operator, "")).containsExactly(recent);
            String next = operator.get("/api/commands").text("/next");
            assertThat(found(operator, "before=" + next)).containsExactly(old);
            assertThat(operator.get("/api/commands?before=" + next)
                            .json()
                            .get("next")
                            .isNull())
                    .isTrue();
        } finally {
            sql(estimate, -1);
        }
    }

    private UUID inDoubt() {
        UUID id = record(newKey());
        sql("update onceward.unfinished set state = 'awaiting_verification', in_doubt_since = now() where id = ?", id);
        endCall(id);
        return id;
    }

    private String asRead(UUID id) {
        String version = operator.get("/api/commands/" + id).text("/version");
        return Json.MAPPER.writeValueAsString(Map.of("reason", "Phoned", "seen", version));
    }

    private static void endCall(UUID id) {
        sql("update onceward.unfinished set call_ends_at = now(), resend_allowed = false where id = ?", id);
    }

    private static void assertStale(Reply reply) {
        assertProblem(reply, 409, "conflict");
        assertThat(reply.text("/detail")).contains("Since you read");
    }

    private UUID record(String key) {
        byte[] request = "{}".getBytes(UTF_8);
        var scoped = new ScopedKey(new Caller(tenant, "alice"), "probe", key);
        var submission = new Submission(
                Ids.next(), scoped, Fingerprint.of(StrictJson.parse(request)), request, TraceHeaders.NONE);
        new SubmissionStore(new Database(SITE.database.dataSource())).record(List.of(submission));
        return submission.id();
    }

    private UUID parked(String key) {
        UUID id = record(key);
        sql("update onceward.unfinished set state = 'parked', run_at = null, publish_at = null where id = ?", id);
        return id;
    }

    private List<UUID> byKey(String pasted) {
        return found(operator, "q=" + URLEncoder.encode(pasted, UTF_8));
    }

    private static void contradict(UUID id) {
        sql("""
                insert into onceward.evidence (command_id, lease, contradicts, state, code)
                values (?, gen_random_uuid(), true, 'succeeded', '201')
                """, id);
    }

    private static void sql(String statement, Object parameter) {
        SITE.database.jdbc().sql(statement).param(parameter).update();
    }

    private static List<UUID> found(ApiClient client, String query) {
        Reply page = client.get("/api/commands?" + query);
        assertThat(page.status()).as(page.body()).isEqualTo(200);
        return page.json().findValuesAsString("id").stream()
                .map(UUID::fromString)
                .toList();
    }

    private static Reply post(ApiClient client, String path, String body) {
        return client.send("POST", "/api/commands/" + path, BodyPublishers.ofString(body))
                .join();
    }

    private static String several(UUID... ids) {
        return Json.MAPPER.writeValueAsString(Map.of("ids", ids, "reason", "Mended"));
    }

    private static ApiClient with(JsonNode claims) {
        return ApiClient.of(CONSOLE.address(), ISSUER.sign("JWT", claims.toString()));
    }

    private static String counter(String action) {
        return "onceward_interventions_total{action=\"" + action + "\"}";
    }
}
