package dev.onceward.systemtests.outages;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.RedisServer;
import dev.onceward.embedded.Service;
import dev.onceward.systemtests.fixture.OpenTransaction;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.Probe;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;

@Tag("installed")
class RedisShieldTest {
    private static final String ANSWERED = "onceward_redis_answered_total";
    private static final RedisServer REDIS = new RedisServer();
    private static final Site SITE = new Site();
    private static final Service API = SITE.api(shielded(SITE));
    private static final Service OTHER_API = SITE.api(shielded(SITE));
    private static final Service PROCESSOR = SITE.readyProcessor();

    private final ApiClient client = Site.client(API);
    private final ApiClient otherApi = Site.client(OTHER_API);
    private final String key = newKey();

    @BeforeEach
    void awaitShields() {
        REDIS.start();
        for (Service api : List.of(API, OTHER_API)) {
            String unfinished = newKey();
            double before = api.metric(ANSWERED);
            eventually(() -> {
                postUnhandled(Site.client(api), unfinished, "");
                assertThat(api.metric(ANSWERED)).isGreaterThan(before);
            });
        }
    }

    @AfterAll
    static void stop() {
        SITE.close();
        REDIS.close();
    }

    @Test
    void aRetryIsAnsweredAsPostgresWouldWithoutTouchingIt() {
        Reply first = postUnhandled(client, key, "");
        eventually(() -> {
            postUnhandled(client, key, "");
            try (var locked = new OpenTransaction(
                    SITE.database,
                    source -> JdbcClient.create(source)
                            .sql("lock onceward.commands")
                            .update())) {
                Reply retry = postUnhandled(otherApi, key, "");
                assertThat(retry.status()).isEqualTo(202);
                assertThat(retry.body()).isEqualTo(first.body());
                assertThat(retry.location()).isEqualTo(first.location());
                assertThat(retry.header("Idempotent-Replayed")).isEqualTo("true");
            }
        });
    }

    @Test
    void aMarkerAnswersNoOtherBodyCallerOrInstallation() {
        try (var other = new Site()) {
            Service stranger = other.api(shielded(other)).awaitReady();
            eventually(() -> assertThat(stranger.metric("onceward_redis_up")).isOne());
            List<ApiClient> others = List.of(Site.client(stranger), Site.client(API, "acme", "bob"));
            others.forEach(warming -> postUnhandled(warming, newKey(), ""));

            UUID id = postUnhandled(client, key, "").commandId();

            assertThat(others)
                    .allSatisfy(them ->
                            assertThat(postUnhandled(them, key, "").commandId()).isNotEqualTo(id));
            assertThat(postUnhandled(client, key, "another body").status()).isEqualTo(409);
        }
    }

    @Test
    void aCommandThatAnyApiHasCalledFinalIsNeverUnfinishedAgain() {
        for (int i = 0; i < 20; i++) {
            String each = newKey();
            String location = client.post("/orders", each, order(1)).location();
            otherApi.waiting(25).get(location);

            assertThat(client.post("/orders", each, order(1)).status()).isEqualTo(200);
        }
    }

    @Test
    void aMarkerThatRedisKeepsTooLongOrGarblesIsIgnored() {
        REDIS.run("flushall");
        String location = postUnhandled(client, key, "").location();
        String name = REDIS.run("keys", "onceward:*");
        String marker = REDIS.run("get", name);
        assertThat(marker).contains(" pending ");
        client.send("POST", location + "/cancel", null).join();
        Instant until = Instant.parse(marker.substring(marker.lastIndexOf(' ') + 1));
        eventually(() -> assertThat(Instant.now()).isAfter(until));

        for (String planted :
                List.of(marker, marker.replace(until.toString(), "2999-01-01T00:00:00Z"), "a b c d e f")) {
            REDIS.run("set", name, planted);
            assertThat(postUnhandled(client, key, "").status()).isEqualTo(422);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"killed", "flushed", "frozen"})
    void troubleInTheMiddleOfAStormCausesNoDuplicateAndNoWrongAnswer(String trouble) {
        Runnable strike = Map.<String, Runnable>of(
                        "killed", REDIS::kill, "flushed", () -> REDIS.run("flushall"), "frozen", REDIS::freeze)
                .get(trouble);
        try {
            for (int round = 0; round < 10; round++) {
                String each = newKey();
                List<CompletableFuture<Reply>> storm = IntStream.range(0, 40)
                        .mapToObj(i -> (i % 2 == 0 ? client : otherApi).postAsync("/orders", each, order(1)))
                        .toList();
                if (round == 5) {
                    strike.run();
                }
                Reply result = client.waiting(25).post("/orders", each, order(1));

                assertThat(client.post("/orders", each, order(1)).body()).isEqualTo(result.body());
                assertThat(storm.stream().map(CompletableFuture::join))
                        .allMatch(reply -> reply.status() == 202 || reply.body().equals(result.body()))
                        .allMatch(reply -> reply.commandId().equals(result.commandId()));
                assertThat(SITE.orders(each)).isOne();
            }
            assertThat(List.of(API, OTHER_API, PROCESSOR)).allMatch(Service::isReady);
        } finally {
            REDIS.thaw();
        }
    }

    @Test
    void theApiStartsAndServesWithNoRedis() {
        REDIS.kill();
        try (Service api = SITE.api(shielded(SITE))) {
            assertThat(Site.client(api)
                            .waiting(25)
                            .post("/orders", key, order(1))
                            .status())
                    .isEqualTo(201);
            assertThat(api.metric("onceward_redis_up")).isZero();
        }
    }

    private static Reply postUnhandled(ApiClient through, String key, String note) {
        return through.post(Probe.UNHANDLED.path(), key, SUCCEED.json(note));
    }

    private static Launch shielded(Site site) {
        return REDIS.shielding(site.launch);
    }
}
