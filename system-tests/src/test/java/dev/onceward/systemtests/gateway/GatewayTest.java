package dev.onceward.systemtests.gateway;

import static dev.onceward.runtime.http.BodyLimits.MAX_REQUEST_BYTES;
import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.THROW;
import static java.net.http.HttpRequest.BodyPublishers.fromPublisher;
import static java.net.http.HttpRequest.BodyPublishers.ofString;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.dev.faults.FaultProxy;
import dev.onceward.dev.faults.StalledClients;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import dev.onceward.embedded.Stack;
import dev.onceward.systemtests.fixture.Servers;
import dev.onceward.systemtests.fixture.Site;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The gateway's jar in front of the API's, with a faulty network between them. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class GatewayTest {
    // The longest wait runs beside the other tests. Those that would break its connection come after it.
    private static final int END_OF_WAIT = Order.DEFAULT + 1;
    private static final int AFTER_WAIT = END_OF_WAIT + 1;
    private static final String ORIGIN = "https://shop.example";

    private static final Site SITE = new Site();
    private static final Service API = SITE.api(SITE.launch.with("onceward.cors.allowed-origins", ORIGIN));
    private static final FaultProxy NETWORK = new FaultProxy(Ports.address(API.port()));
    private static final Service GATEWAY = gateway(
            SITE.launch.withJvm("-Xmx96m").with("onceward.gateway.api", ApiClient.onLoopback(NETWORK.port()) + "/"));

    private static CompletableFuture<Reply> longestWait;

    private final ApiClient client = Site.client(GATEWAY);
    private final String key = newKey();

    @BeforeAll
    static void startTheLongestWait() {
        API.awaitReady();
        longestWait = Site.client(GATEWAY).waiting(25).postAsync("/probes", newKey(), THROW.json());
        SITE.readyProcessor();
    }

    @AfterEach
    void mendTheNetwork() {
        NETWORK.dropWhen(() -> false);
        NETWORK.mend();
    }

    @AfterAll
    static void stop() {
        GATEWAY.kill();
        NETWORK.close();
        SITE.close();
    }

    @Test
    void theKeyAndPreferArriveAndTheAnswerComesBackUnchanged() {
        Reply reply = client.waiting(25).post("/orders", key, order(1));
        assertThat(reply.status()).isEqualTo(201);
        assertThat(reply.header("Preference-Applied")).isEqualTo("wait=25");
        assertThat(SITE.orders(key)).isOne();

        Reply direct = Site.client(API).post("/orders", key, order(1));
        assertThat(reply.body()).isEqualTo(direct.body());
        assertThat(reply.location()).isEqualTo(direct.location());
        assertProblem(client.post("/orders", key, order(2)), 409, "key-reused");
    }

    @Test
    void whenTheApiCommitsAndItsReplyIsCutTheRetryGivesOneOrder() {
        NETWORK.loseReplyAround(key);
        Reply reply = client.waiting(25).post("/orders", key, order(1));
        assertThat(reply.status()).isEqualTo(200);
        assertThat(reply.header("Idempotent-Replayed")).isEqualTo("true");
        assertThat(SITE.orders(key)).isOne();
    }

    @Test
    void aMadeUpMethodGetsNoMetersOfItsOwn() {
        client.send("BREW", "/orders", null).join();
        eventually(() -> assertThat(GATEWAY.metrics()).contains(",method=\"OTHER\"", "httpMethod=\"OTHER\""));
        assertThat(GATEWAY.metrics()).doesNotContain("BREW");
    }

    @Test
    void aPostWithoutAKeyIsNotRetried() {
        String cancel = client.post("/probes", key, THROW.json()).location() + "/cancel";
        NETWORK.loseReplyAround(cancel);
        Reply reply = client.send("POST", cancel, null).join();
        assertProblem(reply, 503, "unavailable");
        assertThat(reply.text("/detail")).contains("may have got the request").doesNotContain("key");
        assertThat(client.get("/commands/by-key?type=probe&key=" + key).text("/problem/code"))
                .isEqualTo("cancelled");
    }

    @Test
    void aKeyedPostToAPlainControllerIsNotRetried() {
        NETWORK.loseReplyAround(key);

        assertProblem(client.post("/plain/" + key, key, "{}"), 503, "unavailable");

        assertThat(SITE.effects(UUID.fromString(key))).isOne();
    }

    @Test
    void aGetIsRetriedWithItsQueryAsItWasSent() {
        client.post("/orders", key + "+/==", order(1));
        NETWORK.loseReplyAround(key);
        Reply status = client.get("/commands/by-key?type=create-order&key=" + key + "%2B/==");
        assertThat(NETWORK.isWaitingToLoseReply()).isFalse();
        assertThat(status.text("/key")).isEqualTo(key + "+/==");
    }

    @Test
    void theLargestBodyIsRetriedWholeAlsoIfItComesInChunksAfterAnExpect() throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(GATEWAY.address().resolve("/orders"))
                .expectContinue(true)
                .POST(fromPublisher(ofString(orderOfSize(MAX_REQUEST_BYTES))));
        client.waiting(25).with("Idempotency-Key", key).headers().forEach(request::header);
        NETWORK.loseReplyAround(key);
        assertThat(ApiClient.HTTP
                        .send(request.build(), HttpResponse.BodyHandlers.discarding())
                        .statusCode())
                .isEqualTo(200);
        assertThat(SITE.orders(key)).isOne();
    }

    @Test
    void aLargerBodyNeverReachesTheApi() {
        NETWORK.loseReplyAround(key);
        assertProblem(client.post("/orders", key, orderOfSize(MAX_REQUEST_BYTES + 1)), 413, "body-too-large");
        var chunks = fromPublisher(ofString(orderOfSize(4 * MAX_REQUEST_BYTES)));
        assertProblem(
                client.with("Idempotency-Key", key)
                        .send("POST", "/orders", chunks)
                        .join(),
                413,
                "body-too-large");
        assertThat(NETWORK.isWaitingToLoseReply()).isTrue();
    }

    @Test
    void theApiDecidesWhichOriginsAreAllowed() {
        ApiClient preflight = client.with("Access-Control-Request-Method", "POST");
        assertThat(Stream.of(ORIGIN, "https://other.example"))
                .map(origin -> preflight
                        .with("Origin", origin)
                        .send("OPTIONS", "/orders", null)
                        .join()
                        .header("Access-Control-Allow-Origin"))
                .containsExactly(ORIGIN, "");
    }

    @Test
    void healthAndMetricsAreOnlyOnTheManagementPort() {
        assertThat(GATEWAY.isHealthy("liveness")).isTrue();
        assertThat(GATEWAY.metric("jvm_memory_used_bytes")).isPositive();
        assertProblem(client.get("/actuator/prometheus"), 404, "not-found");
    }

    @Test
    void anAddressWithoutASchemeStopsTheStart() {
        Service refused = gateway(SITE.launch.with("onceward.gateway.api", "localhost:" + API.port()));
        assertThat(refused.awaitExit()).isOne();
        assertThat(refused.log()).contains("onceward.gateway.api takes a scheme");
    }

    @Test
    @Order(END_OF_WAIT)
    void theLongestWaitIsOutlasted() {
        Reply reply = longestWait.join();
        assertThat(reply.status()).isEqualTo(202);
        assertThat(reply.header("Preference-Applied")).isEqualTo("wait=25");
        assertThat(reply.header("Idempotent-Replayed")).as("a sign of a retry").isEmpty();
    }

    @Test
    @Order(AFTER_WAIT)
    void afterThreeTriesTheClientIsToldToRetry() {
        // Between two tries come the question whether the path takes effect once, and its answer.
        var messages = new AtomicInteger();
        var tries = new AtomicInteger();
        NETWORK.dropWhen(() -> messages.getAndIncrement() % 3 == 0 && tries.incrementAndGet() > 0);
        Reply reply = client.post("/orders", key, order(1));
        assertProblem(reply, 503, "unavailable");
        assertThat(reply.text("/detail")).endsWith("Retry with the same key.");
        assertThat(reply.header("Access-Control-Allow-Origin")).isEqualTo("*");
        assertThat(tries).hasValue(3);
        assertThat(GATEWAY.log())
                .contains("The connection to the API is failing")
                .doesNotContain("c-42", "eyJ");
    }

    @Test
    @Order(AFTER_WAIT)
    void heldBodiesTakeOnlyAShareOfTheHeapAndGiveItBack() {
        String body = orderOfSize(MAX_REQUEST_BYTES);
        NETWORK.stall();
        List<CompletableFuture<Reply>> replies = Stream.generate(() -> client.postAsync("/orders", key, body))
                .limit(30)
                .toList();
        eventually(() -> assertThat(replies)
                .filteredOn(CompletableFuture::isDone)
                .anySatisfy(reply -> {
                    assertProblem(reply.join(), 503, "unavailable");
                    assertThat(reply.join().text("/detail")).isEqualTo("The gateway is at its limit.");
                }));
        NETWORK.mend();
        replies.forEach(CompletableFuture::join);
        assertThat(client.waiting(25).post("/orders", newKey(), body).status()).isEqualTo(201);
    }

    @Test
    @Tag("slow")
    @Order(AFTER_WAIT)
    void aCrowdThatStallsKeepsNobodyFromAnAnswer() {
        String token = Servers.STACK.issuer().token("crowd", "crowd");
        try (var crowd = new StalledClients(GATEWAY.port(), token, 5_000, StalledClients.Stall.values())) {
            assertThat(client.postAsync("/orders", key, order(1))
                            .orTimeout(5, SECONDS)
                            .join()
                            .status())
                    .isIn(202, 503);
        }
        eventually(() ->
                assertThat(client.post("/orders", newKey(), order(1)).status()).isEqualTo(202));
    }

    @Test
    @Order(AFTER_WAIT + 1)
    void anApiThatIsDownGivesAProblem() {
        NETWORK.close();
        assertProblem(client.post("/orders", key, order(1)), 503, "unavailable");
        assertProblem(client.get("/commands?state=pending"), 503, "unavailable");
    }

    private static Service gateway(Launch launch) {
        List<String> program = List.of("-jar", Stack.execJar("ops/gateway").toString());
        return Servers.STACK.start("gateway", program, launch, Ports.free());
    }

    private static String orderOfSize(int bytes) {
        return " ".repeat(bytes - order(1).length()) + order(1);
    }
}
