package dev.onceward.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the client does with answers that are hard to get from a real API. {@code ClientTest} has the real one. */
class OncewardClientTest {
    private static final UUID ID = UUID.randomUUID();
    private static final RemoteType<Note, Note> NOTES = new RemoteType<>("note", "/notes", Note.class, Note.class);
    private static final Canned CREATED =
            new Canned(201, "{\"text\":\"done\",\"addedLater\":1}", "Location", "/commands/" + ID);
    private static final Canned UNAUTHENTICATED = new Canned(401, "{\"code\":\"unauthenticated\"}");

    record Note(String text) {}

    record Canned(int status, String body, String... headers) {}

    record Seen(String key, String token, long atNanos) {}

    private final Queue<Canned> script = new ConcurrentLinkedQueue<>();
    private final List<Seen> seen = new CopyOnWriteArrayList<>();
    private final AtomicInteger tokens = new AtomicInteger();
    private HttpServer server;
    private OncewardClient client;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            var headers = exchange.getRequestHeaders();
            seen.add(new Seen(
                    headers.getFirst("Idempotency-Key"), headers.getFirst("Authorization"), System.nanoTime()));
            Canned next = script.remove();
            for (int i = 0; i < next.headers().length; i += 2) {
                exchange.getResponseHeaders().add(next.headers()[i], next.headers()[i + 1]);
            }
            try (exchange) {
                exchange.sendResponseHeaders(next.status(), 0);
                exchange.getResponseBody().write(next.body().getBytes(UTF_8));
            }
        });
        server.start();
        client = OncewardClient.of(
                URI.create("http://localhost:" + server.getAddress().getPort() + "/"),
                () -> "t" + tokens.incrementAndGet());
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void itKeepsItsKeyObeysRetryAfterAndRefreshesItsToken() {
        script.addAll(List.of(
                new Canned(502, "<html>"), new Canned(429, "{}", "Retry-After", "1"), UNAUTHENTICATED, CREATED));
        Result<Note> result = client.submit(NOTES, new Note("a"));
        assertThat(result).isEqualTo(new Result.Succeeded<>(result.key(), ID, new Note("done")));
        assertThat(seen).extracting(Seen::key).containsOnly('"' + result.key() + '"');
        assertThat(seen).extracting(Seen::token).containsExactly("Bearer t1", "Bearer t1", "Bearer t1", "Bearer t2");
        assertThat(seen.get(2).atNanos() - seen.get(1).atNanos()).isGreaterThanOrEqualTo(SECONDS.toNanos(1));
    }

    @Test
    void aRefusalIsAnExceptionOnlyIfNoTryMayHaveArrived() {
        script.addAll(List.of(UNAUTHENTICATED, UNAUTHENTICATED));
        assertThatThrownBy(() -> client.submit(NOTES, new Note("a")))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("401");
        script.addAll(List.of(new Canned(504, ""), UNAUTHENTICATED, UNAUTHENTICATED));
        assertThat(client.submit(NOTES, "mine", new Note("a")))
                .isInstanceOf(Result.StillUnknown.class)
                .extracting(Result::key)
                .isEqualTo("mine");
    }

    @Test
    void itDoesNotWaitPastItsPatience() {
        script.add(new Canned(503, "{}", "Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT"));
        assertThat(client.submit(NOTES, new Note("a"))).isInstanceOf(Result.StillUnknown.class);
        assertThat(seen).hasSize(1);
    }

    @Test
    void doubtAndExpiryAreResultsOfTheirOwn() {
        script.add(new Canned(202, "{\"state\":\"awaiting_verification\"}", CREATED.headers()));
        script.add(new Canned(410, "{\"state\":\"succeeded\"}", CREATED.headers()));
        OncewardClient hasty = client.withPatience(Duration.ZERO);
        assertThat(hasty.submit(NOTES, "k", new Note("a"))).isEqualTo(new Result.AwaitingVerification<>("k", ID));
        assertThat(hasty.submit(NOTES, "k", new Note("a"))).isEqualTo(new Result.Expired<>("k", ID, true));
    }
}
