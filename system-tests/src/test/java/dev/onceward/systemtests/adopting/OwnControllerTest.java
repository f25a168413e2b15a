package dev.onceward.systemtests.adopting;

import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.joinAll;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.onceward.client.OncewardClient;
import dev.onceward.client.RefusedException;
import dev.onceward.client.RemoteType;
import dev.onceward.client.Result;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.handler.Commands;
import dev.onceward.systemtests.adopting.till.Sale;
import dev.onceward.systemtests.adopting.till.Till;
import dev.onceward.systemtests.fixture.Site;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ConfigurableApplicationContext;

class OwnControllerTest {
    private static final String SALE = sale("a book");

    @AutoClose
    private static final Site SITE = new Site();

    @AutoClose
    private static final ConfigurableApplicationContext TILL = Till.start(SITE.launch);

    private final ApiClient alice = Till.client(TILL);
    private final String key = newKey();

    @ParameterizedTest
    @ValueSource(strings = {"/sales", "/joined-sales"})
    void aHundredRacingRetriesHaveOneEffectAndOneAnswer(String path) {
        List<Reply> replies = joinAll(100, i -> alice.postAsync(path, key, sale(key)));
        String id = replies.get(0).header("Onceward-Command-Id");
        assertThat(replies).allSatisfy(reply -> {
            assertThat(reply.status()).as(reply.body()).isEqualTo(201);
            assertThat(reply.body()).isEqualTo("{\"sale_id\":\"%s\",\"sale_text\":\"%s\"}", id, key);
            assertThat(reply.location()).isEqualTo(path.equals("/sales") ? alice.base() + "/sales/" + id : "");
            assertThat(reply.header("Idempotency-Expires")).endsWith("GMT");
        });
        assertThat(replies)
                .filteredOn(reply -> reply.header("Idempotent-Replayed").isEmpty())
                .hasSize(1);
        assertThat(notes(key)).isOne();
        assertThat(notes("own row of " + key)).isEqualTo(path.equals("/sales") ? 0 : 1);
    }

    @Test
    void aClientThatDoesNotWaitFollowsItsOwnCommandAndNoOthers() {
        Reply accepted = alice.waiting(0).post("/sales", key, SALE);
        assertThat(List.of(accepted.status(), accepted.text("/state"), accepted.header("Preference-Applied")))
                .containsExactly(202, "pending", "wait=0");
        assertThat(alice.waiting(20).get(accepted.location()).text("/state")).isEqualTo("succeeded");
        ApiClient bob = alice.with("Authorization", "Bearer bob");
        assertProblem(bob.get(accepted.location()), 404, "command-not-found");
        assertThat(bob.post("/sales", key, SALE).text("/sale_id")).isNotEmpty().isNotEqualTo(accepted.text("/id"));
        assertThat(alice.with("Authorization", null)
                        .post("/sales", newKey(), SALE)
                        .status())
                .isEqualTo(403);
    }

    @Test
    void refusalsAreThoseOfOurRoutesDespiteTheApplicationsCatchAll() {
        Reply first = alice.post("/sales", key, SALE);
        Reply reused = alice.post("/sales", key, sale("another"));
        assertProblem(reused, 409, "key-reused");
        assertThat(reused.commandId()).hasToString(first.text("/sale_id"));
        assertProblem(
                alice.send("POST", "/sales", BodyPublishers.ofString(SALE)).join(), 400, "key-missing");
        assertProblem(alice.post("/sales", "k".repeat(256), SALE), 400, "key-invalid");
        assertProblem(alice.post("/sales", newKey(), sale(" ")), 400, "body-invalid");
        assertProblem(alice.post("/sales", newKey(), sale("\\u0000")), 400, "body-invalid");
        assertThat(alice.post("/sales", '"' + key.toUpperCase(Locale.ROOT) + '"', SALE)
                        .body())
                .isEqualTo(first.body());

        SITE.database
                .jdbc()
                .sql("update onceward.outcomes set body = null where id = ?")
                .param(reused.commandId())
                .update();
        assertProblem(alice.post("/sales", key, SALE), 410, "result-expired");
    }

    @Test
    void aRejectionHasItsOwnStatusAndMembersAndIsNoRefusal() {
        Counter conflicts = TILL.getBean(MeterRegistry.class).counter("onceward.refusals", "status", "409");
        double before = conflicts.count();
        for (Reply rejection : List.of(
                alice.post("/sales", key, sale("too much")),
                alice.post("/sales", key, sale("too much")),
                alice.waiting(20).post("/routed-sales", key, "{\"saleText\":\"too much\"}"))) {
            assertProblem(rejection, 409, "over-refund");
            assertThat(List.of(rejection.text("/state"), rejection.text("/refundable")))
                    .containsExactly("rejected", "120");
        }
        assertThat(conflicts.count()).isEqualTo(before);
        assertThat(notes("too much")).isZero();
    }

    @Test
    void aSuccessMayHaveNoBody() {
        ApiClient keyed = alice.with("Idempotency-Key", key);
        assertThat(joinAll(2, i -> keyed.send("PATCH", "/sales", BodyPublishers.ofString(sale(key)))))
                .extracting(Reply::status, Reply::body)
                .containsOnly(tuple(204, ""));
        assertThat(notes(key)).isOne();
    }

    @Test
    void aRejectionMayGoToTheApplicationsOwnExceptionHandler() {
        ApiClient keyed = alice.with("Idempotency-Key", key);
        for (int i = 0; i < 2; i++) {
            assertThat(keyed.send("PATCH", "/sales", BodyPublishers.ofString(sale("too much")))
                            .join()
                            .body())
                    .isEqualTo("java.lang.ArithmeticException: over-refund");
        }
    }

    @Test
    void waitsHoldNeitherThreadsNorTheConnectionsOfOpenSessions() {
        var waits = IntStream.range(0, 40)
                .mapToObj(i -> alice.postAsync("/unhandled-sales", key + i, SALE))
                .toList();
        eventually(() -> assertThat(
                        SITE.database.count("select count(*) from onceward.commands where starts_with(key, ?)", key))
                .isEqualTo(40));
        assertThat(alice.post("/sales", key, SALE).status()).isEqualTo(201);
        assertThat(waits).noneMatch(CompletableFuture::isDone);

        IntStream.range(0, 40)
                .forEach(i -> TILL.getBean(Commands.class)
                        .find(Sale.UNHANDLED, Till.ALICE, key + i)
                        .orElseThrow()
                        .cancel());
        waits.forEach(wait -> assertProblem(wait.join(), 422, "cancelled"));
    }

    record WireSale(@JsonProperty("sale_text") String text) {}

    @Test
    void theJavaClientReadsAControllersAnswers() {
        var sales = new RemoteType<>("sale", "/sales", WireSale.class, WireSale.class);
        OncewardClient client = OncewardClient.of(alice.base(), Till.ALICE::subject);
        assertThat(client.submit(sales, key, new WireSale("a book")))
                .isInstanceOfSatisfying(
                        Result.Succeeded.class,
                        sold -> assertThat(sold.result()).isEqualTo(new WireSale("a book")));
        assertThatThrownBy(() -> client.submit(sales, key, new WireSale("another")))
                .isInstanceOf(RefusedException.class);

        Result<WireSale> rejected = client.submit(sales, new WireSale("too much"));
        assertThat(rejected)
                .isEqualTo(client.lookUp(sales, rejected.key()))
                .hasFieldOrPropertyWithValue("status", 409)
                .hasFieldOrPropertyWithValue("members", Map.of("refundable", 120));
    }

    private static long notes(String text) {
        return SITE.database.count("select count(*) from note where text = ?", text);
    }

    static String sale(String text) {
        return "{\"sale_text\":\"" + text + "\"}";
    }
}
