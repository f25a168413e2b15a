package dev.onceward.systemtests.contract;

import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.joinAll;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.REJECT;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static dev.onceward.systemtests.pack.Behaviour.WAIT_AT_GATE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.Behaviour;
import dev.onceward.systemtests.pack.ProbePack;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FollowingTest extends Contract {

    @Test
    void aStatusHoldsTheResult() {
        Reply status =
                otherApi.waiting(25).get(client.post("/orders", key, order(2)).location());
        assertThat(status.status()).isEqualTo(200);
        assertThat(status.header("Preference-Applied")).isEqualTo("wait=25");
        assertThat(status.header("Cache-Control")).isEqualTo("no-store");
        assertThat(status.json().propertyNames())
                .containsExactly(
                        "id",
                        "type",
                        "key",
                        "state",
                        "final",
                        "attempts",
                        "createdAt",
                        "completedAt",
                        "expiresAt",
                        "result");
        assertThat(status.body())
                .contains("\"state\":\"succeeded\",\"final\":true,\"attempts\":1")
                .endsWith("\"result\":" + client.post("/orders", key, order(2)).body() + "}");
    }

    @Test
    void aStatusHoldsTheProblem() {
        Reply rejected = waiting.post("/probes", key, REJECT.json());
        Reply status = client.get(rejected.location());
        assertThat(status.status()).isEqualTo(200);
        assertThat(status.body()).contains("\"state\":\"rejected\"").endsWith("\"problem\":" + rejected.body() + "}");
    }

    @Test
    void aCommandIsFoundByItsKey() {
        String awkward = "a&b=c +%" + key;
        Reply placed = waiting.post("/orders", awkward, order(1));
        assertThat(client.get("/commands/by-key?type=create-order&key=" + URLEncoder.encode(awkward, UTF_8))
                        .body())
                .isEqualTo(client.get(placed.location()).body());
        client.post("/orders", key, order(1));
        assertThat(client.get("/commands/by-key?type=create-order&key=" + key.toUpperCase(Locale.ROOT))
                        .text("/key"))
                .isEqualTo(key);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "018f6f91-7c42-7d23-8e1a-68b0f764d530",
                "1-1-1-1-1",
                "by-key?type=create-order&key=none",
                "by-key?type=none&key=k"
            })
    void anUnknownCommandIs404(String path) {
        assertProblem(waiting.get("/commands/" + path), 404, "command-not-found");
    }

    @Test
    void aCallersUnfinishedCommandsArePaged() {
        ApiClient own = Site.client(API, "acme", key);
        client.post("/unhandled-probes", key, SUCCEED.json());
        List<Reply> posted = joinAll(130, i -> own.postAsync("/unhandled-probes", newKey(), SUCCEED.json()));
        Reply first = own.get("/commands?state=pending");
        Reply second = own.get("/commands?state=pending&cursor=" + first.text("/next"));
        assertThat(second.json().get("next").isNull()).isTrue();
        assertThat(Stream.of(first, second).flatMap(page -> page.json().findValuesAsString("id").stream()))
                .containsExactlyInAnyOrderElementsOf(
                        posted.stream().map(reply -> reply.text("/id")).toList());
        assertThat(own.get("/commands?state=awaiting_verification").body()).isEqualTo("{\"items\":[],\"next\":null}");
        assertProblem(own.get("/commands?state=succeeded"), 400, "query-invalid");
    }

    @Test
    void aPendingCommandCanBeCancelledAgainAndAgain() {
        Reply accepted = client.post("/unhandled-probes", key, SUCCEED.json());
        CompletableFuture<Reply> waiter = otherApi.waiting(25).send("GET", accepted.location(), null);
        Reply cancelled = cancel(accepted).join();
        assertThat(cancelled.status()).isEqualTo(200);
        assertThat(List.of(cancelled.text("/state"), cancelled.text("/problem/code")))
                .containsExactly("rejected", "cancelled");
        assertThat(cancel(accepted).join().body()).isEqualTo(cancelled.body());
        assertThat(waiter.join().body()).isEqualTo(cancelled.body());
        assertProblem(client.post("/unhandled-probes", key, SUCCEED.json()), 422, "cancelled");
    }

    @ParameterizedTest
    @EnumSource(names = {"SUCCEED", "REJECT"})
    void aFinalCommandCannotBeCancelled(Behaviour behaviour) {
        assertProblem(cancel(waiting.post("/probes", key, behaviour.json())).join(), 409, "too-late");
    }

    @Test
    void aCancelThatRacesAHandlerLosesCleanly() {
        Reply accepted;
        CompletableFuture<Reply> cancel;
        try (var gate = SITE.hold(ProbePack.GATE)) {
            accepted = client.post("/probes", key, WAIT_AT_GATE.json());
            SITE.awaitBlocked(1);
            cancel = cancel(accepted);
            SITE.awaitBlocked(2);
        }
        assertProblem(cancel.join(), 409, "too-late");
        SITE.awaitOneEffectEach(List.of(accepted.commandId()));
    }

    private CompletableFuture<Reply> cancel(Reply command) {
        return client.send("POST", command.location() + "/cancel", null);
    }
}
