package dev.onceward.systemtests.contract;

import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.joinAll;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.REJECT;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static dev.onceward.systemtests.pack.Behaviour.WAIT_AT_GATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.schema.CommandMessage;
import dev.onceward.schema.Submission;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.SubmissionStore;
import dev.onceward.systemtests.fixture.OpenTransaction;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.Behaviour;
import dev.onceward.systemtests.pack.ProbePack;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SubmittingTest extends Contract {
    @Test
    void aStormOfRetriesChangesNoAnswer() {
        Reply first = waiting.post("/orders", key, order(1));
        String fresh = newKey();

        assertThat(joinAll(300, i -> client.postAsync("/orders", key, order(1))))
                .extracting(Reply::body)
                .containsOnly(first.body());
        assertThat(client.post("/orders", key, order(2)).status()).isEqualTo(409);
        assertThat(joinAll(10, i -> waiting.postAsync("/orders", fresh, order(1))))
                .extracting(Reply::status)
                .containsOnly(200, 201)
                .containsOnlyOnce(201);
        assertThat(SITE.orders(fresh)).isOne();
    }

    @Test
    void aNewKeyGets202OnceItsRecordHasCommitted() {
        Reply reply = client.post("/orders", key, order(2));
        assertThat(SITE.records(key)).isOne();
        assertThat(reply.status()).isEqualTo(202);
        assertThat(reply.location()).isEqualTo("/commands/" + reply.text("/id"));
        assertThat(reply.commandId().version()).isEqualTo(7);
        assertThat(reply.json().propertyNames())
                .containsExactly("id", "type", "key", "state", "final", "attempts", "createdAt");
        assertThat(reply.body())
                .contains("\"type\":\"create-order\",\"key\":\"" + key
                        + "\",\"state\":\"pending\",\"final\":false,\"attempts\":0");
        assertThat(reply.headers().map())
                .containsKey("Retry-After")
                .doesNotContainKeys("Idempotent-Replayed", "Preference-Applied");
    }

    @Test
    void aRetryOfAnUnfinishedCommandGets202() {
        Reply first = client.post("/unhandled-probes", key, SUCCEED.json());
        Reply retry = otherApi.waiting(1).post("/unhandled-probes", key, SUCCEED.json());
        assertThat(retry.status()).isEqualTo(202);
        assertThat(retry.body()).isEqualTo(first.body());
        assertThat(retry.header("Idempotent-Replayed")).isEqualTo("true");
        assertThat(retry.header("Preference-Applied")).isEqualTo("wait=1");
        assertThat(retry.header("Retry-After")).isNotEmpty();
    }

    @Test
    void aResultIs201ForTheRequestThatMadeItAndTheSameBytesWith200Afterwards() {
        Reply first = client.waiting(60).post("/orders", key, order(2));
        Reply retry = otherApi.post("/orders", key, order(2));
        assertThat(List.of(first.status(), retry.status())).containsExactly(201, 200);
        assertThat(retry.body())
                .isEqualTo(first.body())
                .contains("\"customerId\":\"c-42\",\"items\":[{\"sku\":\"A1\",\"quantity\":2}]");
        assertThat(retry.location()).isEqualTo(first.location());
        assertThat(first.header("Preference-Applied")).isEqualTo("wait=25");
        assertThat(List.of(first.header("Idempotent-Replayed"), retry.header("Idempotent-Replayed")))
                .containsExactly("", "true");
        Instant completed = Instant.parse(client.get(first.location()).text("/completedAt"));
        assertThat(Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(retry.header("Idempotency-Expires"))))
                .isEqualTo(completed.plus(Duration.ofDays(7)).truncatedTo(ChronoUnit.SECONDS));
        assertThat(SITE.orders(key)).isOne();
    }

    // The plain handler writes, and registers a hook that would end the processor, before it rejects.
    @ParameterizedTest
    @ValueSource(strings = {"/probes", "/batched-probes"})
    void aRejectionIsStoredAndReplayedAndLeavesNoEffect(String path) {
        Reply first = waiting.post(path, key, REJECT.json());
        Reply retry = otherApi.post(path, key, REJECT.json());
        assertProblem(first, 422, "told-to");
        assertProblem(retry, 422, "told-to");
        assertThat(retry.body()).isEqualTo(first.body());
        assertThat(retry.header("Idempotent-Replayed")).isEqualTo("true");
        assertThat(SITE.effects(first.commandId())).isZero();
        assertThat(PROCESSOR.isAlive()).isTrue();
    }

    @Test
    void aHundredParallelPostsAcrossTwoApisGiveOneOrder() {
        List<Reply> replies =
                joinAll(100, i -> (i % 2 == 0 ? client : otherApi).waiting(25).postAsync("/orders", key, order(2)));
        assertThat(replies.stream().collect(Collectors.groupingBy(Reply::status, Collectors.counting())))
                .isEqualTo(Map.of(201, 1L, 200, 99L));
        assertThat(replies).extracting(Reply::body).containsOnly(replies.get(0).body());
        assertThat(SITE.orders(key)).isOne();
    }

    @ParameterizedTest
    @CsvSource({"/unhandled-probes, SUCCEED, 0, 202", "/probes, SUCCEED, 25, 200", "/probes, REJECT, 25, 422"})
    void anotherBodyGets409InEveryState(String path, Behaviour behaviour, int wait, int replayed) {
        Reply first = client.waiting(wait).post(path, key, behaviour.json("2"));
        Reply reused = waiting.post(path, key, behaviour.json("3"));
        assertProblem(reused, 409, "key-reused");
        assertThat(reused.location()).isEqualTo(first.location());
        assertThat(reused.header("Idempotent-Replayed")).isEmpty();
        assertThat(client.post(path, key, behaviour.json("2")).status()).isEqualTo(replayed);
    }

    @Test
    void ofTwoBodiesInARaceOneWins() {
        List<Reply> replies = joinAll(
                40, i -> (i % 4 < 2 ? client : otherApi).waiting(25).postAsync("/orders", key, order(2 + i % 2)));
        long winner = SITE.database.count(
                "select quantity from orders join order_items on order_id = id where external_key = ?", key);
        for (int i = 0; i < replies.size(); i++) {
            assertThat(replies.get(i).status()).isIn(2 + i % 2 == winner ? List.of(200, 201) : List.of(409));
        }
    }

    @Test
    void anotherSpellingReplaysAndAnotherOrderOfItemsDoesNot() {
        String a = "{\"sku\":\"A1\",\"quantity\":2}";
        String b = "{\"sku\":\"B1\",\"quantity\":1}";
        Reply first = waiting.post("/orders", key, "{\"customerId\":\"c\",\"items\":[" + a + "," + b + "]}");
        Reply respelled = client.with("Content-Type", "Application/JSON; charset=UTF-8")
                .post(
                        "/orders",
                        '"' + key.toUpperCase(Locale.ROOT) + '"',
                        "\uFEFF{ \"items\" : [{\"quantity\":2.0,\"sku\":\"\\u00411\"},\r\n" + b
                                + "], \"customerId\":\"c\" }\n");
        assertThat(respelled.status()).isEqualTo(200);
        assertThat(respelled.body()).isEqualTo(first.body());
        assertProblem(
                client.post("/orders", key, "{\"customerId\":\"c\",\"items\":[" + b + "," + a + "]}"),
                409,
                "key-reused");
    }

    @Test
    void aKeyThatIsNoUuidIsCaseSensitive() {
        assertThat(List.of("k" + key, "K" + key))
                .extracting(each -> waiting.post("/orders", each, order(1)).status())
                .containsOnly(201);
    }

    @Test
    void aRetryIsAnsweredFromItsRecordThoughTodaysValidationRefusesIt() {
        new SubmissionStore(new Database(SITE.database.dataSource()))
                .record(List.of(Site.submission("create-order", key, order(2_000_000))));
        assertThat(client.post("/orders", key, order(2_000_000)).header("Idempotent-Replayed"))
                .isEqualTo("true");
        assertProblem(client.post("/orders", newKey(), order(2_000_000)), 400, "body-invalid");
    }

    @Test
    void aSecondPostWhileTheFirstInsertIsUncommittedGetsThatRecord() {
        Submission first = Site.submission("create-order", key, order(2));
        CompletableFuture<Reply> second;
        try (var uncommitted = new OpenTransaction(
                SITE.database, source -> new SubmissionStore(new Database(source)).record(List.of(first)))) {
            second = client.postAsync("/orders", key, order(2));
            SITE.awaitBlocked(1);
        }
        assertThat(second.join().status()).isEqualTo(202);
        assertThat(second.join().commandId()).isEqualTo(first.id());
    }

    @Test
    void oneKeyTwiceInOneIntakeBatchMakesOneCommand() {
        Submission first = Site.submission("create-order", key, order(2));
        List<CommandMessage> made = new SubmissionStore(new Database(SITE.database.dataSource()))
                .record(List.of(first, Site.submission("create-order", key, order(3))));
        assertThat(made).extracting(CommandMessage::submission).containsExactly(first);
        assertProblem(client.post("/orders", key, order(3)), 409, "key-reused");
    }

    @Test
    void aRetryDoesNotWaitForTheHandlersTransaction() {
        try (var gate = SITE.hold(ProbePack.GATE)) {
            client.post("/probes", key, WAIT_AT_GATE.json());
            SITE.awaitBlocked(1);
            assertThat(client.post("/probes", key, WAIT_AT_GATE.json()).status())
                    .isEqualTo(202);
            assertThat(waiting.post("/orders", newKey(), order(1)).status()).isEqualTo(201);
        }
    }
}
