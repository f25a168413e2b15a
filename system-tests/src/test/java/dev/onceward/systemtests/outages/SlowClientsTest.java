package dev.onceward.systemtests.outages;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.dev.faults.StalledClients;
import dev.onceward.dev.faults.StalledClients.Stall;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import dev.onceward.systemtests.fixture.Servers;
import dev.onceward.systemtests.fixture.Site;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SlowClientsTest {
    private static final Duration PROMPTLY = Duration.ofSeconds(5);
    private static final int CROWD = 5_000;
    private static final String TOKEN = Servers.STACK.issuer().token("crowd", "crowd");

    @AutoClose
    private static final Site SITE = new Site();

    private static final Service API = SITE.api(SITE.launch.withJvm("-Xmx256m"));

    private static final Service FEW_WAITERS = SITE.api(SITE.launch.with("onceward.limits.waiters", 5));

    @BeforeAll
    static void storeALargeResult() {
        UUID id = Site.client(API, "crowd", "crowd")
                .post("/orders", "large", order(1))
                .commandId();
        SITE.database
                .jdbc()
                .sql("""
            with ended as (delete from onceward.unfinished where id = ? returning id)
            insert into onceward.outcomes (id, attempts, state, body) select id, 1, 'succeeded', ? from ended""")
                .params(id, SUCCEED.json("x".repeat(250_000)).getBytes(UTF_8))
                .update();
        FEW_WAITERS.awaitReady();
    }

    @BeforeEach
    void warmUp() {
        API.start();
        assertThat(Site.client(API).post("/orders", newKey(), order(1)).status())
                .isEqualTo(202);
    }

    @Test
    void twentyBodiesThatStallOnAnUnknownPathHoldUpNobody() {
        try (var stalled = new StalledClients(API.port(), TOKEN, 20, Stall.ON_AN_UNKNOWN_PATH)) {
            assertThat(IntStream.range(0, 5).map(i -> statusForANewCaller())).containsOnly(202);
        }
    }

    @Test
    void aCrowdThatStallsInEveryWayKeepsNobodyFromAnAnswer() {
        assertSurvives(Stall.values());
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource
    void norDoesOneThatStallsInOneWay(Stall stall) {
        assertSurvives(stall);
    }

    @Test
    void anUploadThatStallsIsRetryable() throws IOException {
        try (Socket socket = send(API, newKey(), "Content-Length: 99", "{")) {
            socket.setSoTimeout(60_000);

            assertThat(socket.getInputStream().readAllBytes())
                    .asString(UTF_8)
                    .startsWith("HTTP/1.1 408")
                    .contains("request-timeout", "\"retryable\":true");
        }
    }

    @Test
    void waitersWhoHaveHungUpCostTheNextNothing() throws IOException {

        String key = newKey();
        for (int i = 0; i < 5; i++) {
            String gone = key + i;
            try (Socket waiter =
                    send(FEW_WAITERS, gone, "Prefer: wait=25\r\nContent-Length: " + order(1).length(), order(1))) {
                eventually(() -> assertThat(SITE.records(gone)).isOne());
            }
        }

        Reply next = Site.client(FEW_WAITERS).waiting(1).post("/orders", key, order(1));

        assertThat(next.status()).isEqualTo(202);
        assertThat(next.header("Preference-Applied")).isEqualTo("wait=1");
    }

    @Test
    void anApiThatRunsOutOfMemoryExits() {
        Site.client(API).send("GET", "/plain/memory", null);

        eventually(() -> assertThat(API.isAlive()).isFalse());
        assertThat(API.awaitExit()).isEqualTo(3);
    }

    private static void assertSurvives(Stall... stalls) {
        try (var crowd = new StalledClients(API.port(), TOKEN, CROWD, stalls)) {
            assertThat(IntStream.range(0, 5).map(i -> statusForANewCaller())).isSubsetOf(202, 503);
            assertThat(API.isHealthy("liveness")).isTrue();
        }
        eventually(() -> assertThat(statusForANewCaller()).isEqualTo(202));
        assertThat(API.log()).doesNotContain("/nowhere", "onError()");
    }

    // On a new connection, which must get past all that came before it.
    private static int statusForANewCaller() {
        return Patience.unchecked(() -> {
            try (Socket socket = send(API, newKey(), "Content-Length: " + order(1).length(), order(1))) {
                String statusLine = new String(socket.getInputStream().readNBytes("HTTP/1.1 202".length()), UTF_8);
                return Integer.parseInt(statusLine.substring("HTTP/1.1 ".length()));
            }
        });
    }

    private static Socket send(Service api, String key, String headers, String body) throws IOException {
        var socket = new Socket();
        socket.connect(Ports.address(api.port()), (int) PROMPTLY.toMillis());
        socket.setSoTimeout((int) PROMPTLY.toMillis());
        socket.getOutputStream()
                .write(("POST /orders HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\nAuthorization: Bearer "
                                + TOKEN + "\r\nIdempotency-Key: " + key + "\r\n" + headers + "\r\n\r\n" + body)
                        .getBytes(UTF_8));
        return socket;
    }
}
