package dev.onceward.systemtests.outages;

import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.joinAll;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import dev.onceward.systemtests.fixture.OpenTransaction;
import dev.onceward.systemtests.fixture.Site;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class OverloadTest {
    @AutoClose
    private final Site site = new Site();

    @Test
    void aFullBacklogRefusesNewKeysOfThatTenantOnly() {
        Service api =
                site.api(site.launch.with("onceward.limits.backlog", 5).with("onceward.limits.backlog-size", "100KB"));
        ApiClient client = Site.client(api);
        ApiClient bulky = Site.client(api, "bulky", "s");
        IntStream.range(0, 5)
                .forEach(i -> assertThat(
                                client.post("/orders", "key-" + i, order(1)).status())
                        .isEqualTo(202));
        assertThat(bulky.post("/orders", newKey(), order(1) + " ".repeat(110_000))
                        .status())
                .isEqualTo(202);

        assertProblem(client.post("/orders", "one-more", order(1)), 429, "backlog-full");
        assertProblem(bulky.post("/orders", "one-more", order(1)), 429, "backlog-full");
        assertThat(site.records("one-more")).isZero();
        assertThat(client.post("/orders", "key-0", order(1)).status()).isEqualTo(202);
        assertProblem(client.post("/orders", "key-0", order(2)), 409, "key-reused");
        assertThat(Site.client(api, "other", "s")
                        .post("/orders", newKey(), order(1))
                        .status())
                .isEqualTo(202);

        site.processor(site.launch);
        eventually(() -> assertThat(client.post("/orders", "one-more", order(3)).status())
                .isEqualTo(202));
    }

    @Test
    void waitersAndIntakeAreBoundedAndSigtermAnswersTheWaiters() {
        Service api = site.api(site.launch.with("onceward.limits.waiters", 50).with("onceward.limits.requests", 53));
        ApiClient client = Site.client(api);
        List<CompletableFuture<Reply>> waiters = IntStream.range(0, 50)
                .mapToObj(i -> client.waiting(25).postAsync("/orders", newKey(), order(1)))
                .toList();
        eventually(() -> assertThat(site.database.count("select count(*) from onceward.commands"))
                .isEqualTo(50));
        // The oldest waiter makes room for this one.
        CompletableFuture<Reply> latest = client.waiting(25).postAsync("/orders", newKey(), order(1));
        eventually(
                () -> assertThat(waiters).filteredOn(CompletableFuture::isDone).hasSize(1));
        assertThat(client.post("/orders", newKey(), order(1)).status()).isEqualTo(202);

        List<CompletableFuture<Reply>> queued;
        try (var slowDatabase = new OpenTransaction(
                site.database,
                source ->
                        JdbcClient.create(source).sql("lock onceward.commands").update())) {
            queued = IntStream.range(0, 10)
                    .mapToObj(i -> client.postAsync("/orders", "queued", order(1)))
                    .toList();
            eventually(() ->
                    assertThat(queued).filteredOn(CompletableFuture::isDone).hasSizeGreaterThanOrEqualTo(7));
        }
        assertThat(queued)
                .extracting(reply -> reply.join().status())
                .filteredOn(status -> status == 202)
                .hasSize(3);
        assertThat(latest).isNotDone();

        api.processes().forEach(ProcessHandle::destroy);
        assertThat(waiters)
                .extracting(waiter -> waiter.orTimeout(5, SECONDS).join().status())
                .containsOnly(202);
        await().atMost(Duration.ofSeconds(10)).until(() -> !api.isAlive());
    }

    @Test
    void aRefusedRequestWhoseBodyNeverComesSoonGivesItsPlaceBack() throws IOException {
        Service api = site.api(site.launch.with("onceward.limits.requests", 1)).awaitReady();
        try (var stalled = new Socket()) {
            stalled.connect(Ports.address(api.port()));
            stalled.setSoTimeout(15_000);
            stalled.getOutputStream()
                    .write("POST /orders HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n".getBytes(UTF_8));

            assertThat(stalled.getInputStream().readAllBytes())
                    .asString(UTF_8)
                    .startsWith("HTTP/1.1 401")
                    .containsOnlyOnce("HTTP/1.1");
            eventually(() -> assertThat(
                            Site.client(api).post("/orders", newKey(), order(1)).status())
                    .isEqualTo(202));
        }
    }

    @Test
    void aFloodOfLargeBodiesBringsRefusalsOnASmallHeap() {
        Launch small = site.launch.withJvm("-Xmx256m").withJvm("-XX:+ExitOnOutOfMemoryError");
        List<Service> services = List.of(site.api(small), site.processor(small));
        ApiClient client = Site.client(services.get(0));
        List<byte[]> bodies = Stream.of(
                        SUCCEED.json("x".repeat(262_000)),
                        SUCCEED.json("x".repeat(263_000)),
                        "{\"note\":[" + "{},".repeat(87_000) + "{}]}")
                .map(body -> body.getBytes(UTF_8))
                .toList();
        List<Reply> replies = joinAll(
                1_200,
                i -> client.waiting(2 * (i % 2))
                        .with("Idempotency-Key", newKey())
                        .send(
                                "POST",
                                "/batched-probes",
                                BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(bodies.get(i % 3)))));
        assertThat(replies).extracting(Reply::status).contains(503).isSubsetOf(201, 202, 400, 408, 413, 503);
        site.awaitNothingUnfinished();
        assertThat(services).allMatch(Service::isReady);
        assertThat(client.waiting(25)
                        .post("/batched-probes", newKey(), new String(bodies.get(0), UTF_8))
                        .status())
                .isEqualTo(201);
    }
}
