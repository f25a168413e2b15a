package dev.onceward.systemtests.contract;

import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.LocalIssuer;
import dev.onceward.embedded.Service;
import dev.onceward.handler.Caller;
import dev.onceward.systemtests.fixture.Servers;
import dev.onceward.systemtests.fixture.Site;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class CallerTest extends Contract {
    private static final LocalIssuer ISSUER = Servers.STACK.issuer();

    @Test
    void aKeyIsScopedToTenantSubjectAndType() {
        List<ApiClient> callers = List.of(
                Site.client(API, "a:b", "c"),
                Site.client(API, "a", "b:c"),
                Site.client(API, "a", "c"),
                Site.client(API, "A", "c"));
        List<Reply> orders = callers.stream()
                .map(caller -> caller.waiting(25).post("/orders", key, order(1)))
                .toList();
        assertThat(orders).extracting(Reply::status).containsOnly(201);
        assertThat(callers.get(0)
                        .waiting(25)
                        .post("/probes", key, SUCCEED.json())
                        .status())
                .isEqualTo(201);
        assertThat(SITE.records(key)).isEqualTo(5);
        for (ApiClient other : callers.subList(1, 4)) {
            assertProblem(other.get(orders.get(0).location()), 404, "command-not-found");
            assertProblem(
                    other.send("POST", orders.get(0).location() + "/cancel", null)
                            .join(),
                    404,
                    "command-not-found");
            assertProblem(other.get("/commands/by-key?type=probe&key=" + key), 404, "command-not-found");
        }
    }

    @Test
    void aTokenMustBeOursAndCurrent(@TempDir Path elsewhere) {
        String good = ISSUER.token("t", "s");
        String unsigned = Base64.getUrlEncoder().withoutPadding().encodeToString("{\"alg\":\"none\"}".getBytes(UTF_8))
                + "." + good.split("\\.", -1)[1] + ".";
        List<String> tokens = List.of(
                "nonsense",
                unsigned,
                new LocalIssuer(elsewhere).token("t", "s"),
                ISSUER.sign("id+jwt", ISSUER.claims("t", "s").toString()),
                signed(claims -> claims.put("iss", "urn:other")),
                signed(claims -> claims.put("aud", "other")),
                signed(claims -> claims.remove("aud")),
                signed(claims -> claims.remove("exp")),
                signed(claims -> claims.put("exp", Instant.now().getEpochSecond() - 2)),
                signed(claims -> claims.put("nbf", Instant.now().getEpochSecond() + 600)));
        assertThat(tokens).allSatisfy(token -> {
            Reply reply = post(token);
            assertProblem(reply, 401, "unauthenticated");
            assertThat(reply.header("WWW-Authenticate")).startsWith("Bearer");
        });
        assertThat(SITE.records(key)).isZero();
    }

    @Test
    void aTokenThatWasVerifiedStopsWorkingWhenItExpires() {
        long expiry = Instant.now().getEpochSecond() + 3;
        String token = signed(claims -> claims.put("exp", expiry));
        assertThat(post(token).status()).isEqualTo(202);
        await().until(() -> Instant.now().getEpochSecond() >= expiry);
        assertProblem(post(token), 401, "unauthenticated");
    }

    @ParameterizedTest
    @CsvSource(
            value = {"JWT", "at+jwt", "none"},
            nullValues = "none")
    void eachUsualTypeOfTokenIsTaken(@Nullable String type) {
        assertThat(client.with(
                                "Authorization",
                                "bearer "
                                        + ISSUER.sign(
                                                type, ISSUER.claims("t", "s").toString()))
                        .post("/orders", key, order(1))
                        .status())
                .isEqualTo(202);
    }

    @Test
    void aTenantMayBeANumberAndASubjectAClientId() {
        post(signed(claims -> claims.put("tenant_id", new BigInteger("90071992547409930001"))
                .put("client_id", "robot")
                .remove("sub")));
        assertThat(SITE.database
                        .jdbc()
                        .sql("select tenant, subject from onceward.commands where key = ?")
                        .param(key)
                        .query(Caller.class)
                        .single())
                .isEqualTo(new Caller("90071992547409930001", "robot"));
    }

    @Test
    void aCallerMustBeNamedInValidText() {
        String claims = ISSUER.claims("t", "SUBJECT").toString();
        List<String> tokens = List.of(
                signed(all -> all.remove("tenant_id")),
                signed(all -> all.remove("sub")),
                signed(all -> all.put("tenant_id", "")),
                signed(all -> all.put("tenant_id", 1.5)),
                signed(all -> all.putArray("tenant_id").add("t")),
                ISSUER.token("t".repeat(3_200), "s"),
                ISSUER.token("t", "s".repeat(3_200)),
                ISSUER.sign("JWT", claims.replace("SUBJECT", "a\\u0000")),
                ISSUER.sign("JWT", claims.replace("SUBJECT", "a\\ud800")));
        assertThat(tokens).allSatisfy(token -> assertProblem(post(token), 403, "forbidden"));
        assertThat(SITE.records(key)).isZero();
    }

    @Test
    void theLongestCallerAndKeyFitTheIndex() {
        var random = new Random(1);
        Supplier<String> longest =
                () -> new String(random.ints(255, 0x20000, 0x2A000).toArray(), 0, 255);
        String longestKey = key + new String(random.ints(219, '#', '~').toArray(), 0, 219);
        assertThat(Site.client(API, longest.get(), longest.get())
                        .waiting(25)
                        .post("/orders", longestKey, order(1))
                        .status())
                .isEqualTo(201);
    }

    @Test
    void aTypeMayDemandAScope() {
        assertProblem(
                Site.client(API, "t", "s", "probe:read").post("/scoped-probes", key, SUCCEED.json()), 403, "forbidden");
        assertThat(Site.client(API, "t", "s", "a", "probe:write")
                        .post("/scoped-probes", key, SUCCEED.json())
                        .status())
                .isEqualTo(202);
    }

    @Test
    void aTypesScopeGuardsReadingListingAndCancellingToo() {
        ApiClient allowed = Site.client(API, key, "s", "probe:write");
        ApiClient unscoped = Site.client(API, key, "s");
        String location = allowed.post("/scoped-probes", key, SUCCEED.json()).location();

        assertProblem(unscoped.get(location), 403, "forbidden");
        assertProblem(unscoped.get("/commands/by-key?type=scoped-probe&key=" + key), 403, "forbidden");
        assertProblem(unscoped.send("POST", location + "/cancel", null).join(), 403, "forbidden");
        assertThat(unscoped.get("/commands?state=pending").body()).doesNotContain(key);
        assertThat(allowed.get("/commands?state=pending").body()).contains(key);
    }

    @Test
    void aSettingDemandsAScopeForAllTypesOrForOne() {
        try (Service strict = SITE.api(SITE.launch
                .with("onceward.caller.required-scope", "Commands.Use")
                .with("onceward.caller.required-scopes.create-order", "Orders.Write"))) {
            ApiClient stranger = Site.client(strict, "t", "s");
            ApiClient user = Site.client(strict, "t", "s", "Commands.Use");

            assertProblem(stranger.post("/probes", key, SUCCEED.json()), 403, "forbidden");
            assertProblem(stranger.get("/orders/" + key), 403, "forbidden");
            assertProblem(user.post("/orders", key, order(1)), 403, "forbidden");
            assertThat(user.post("/probes", key, SUCCEED.json()).status()).isEqualTo(202);
            assertThat(Site.client(strict, "t", "s", "Commands.Use", "Orders.Write")
                            .post("/orders", key, order(1))
                            .status())
                    .isEqualTo(202);
        }
    }

    private Reply post(String token) {
        return ApiClient.of(API.address(), token).post("/orders", key, order(1));
    }

    private static String signed(Consumer<ObjectNode> change) {
        ObjectNode claims = ISSUER.claims("t", "s");
        change.accept(claims);
        return ISSUER.sign("JWT", claims.toString());
    }
}
