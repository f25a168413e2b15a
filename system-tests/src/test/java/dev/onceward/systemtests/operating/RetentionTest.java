package dev.onceward.systemtests.operating;

import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Service;
import dev.onceward.orders.CreateOrder;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.Probe;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RetentionTest {
    @AutoClose
    private static final Site SITE = new Site();

    private static final Launch LAUNCH = SITE.launch
            .with("onceward.retention.results", "1h")
            .with("onceward.retention.keys", "3h")
            .with("onceward.retention.purge-interval", "100ms");
    private static final Service API = SITE.api(LAUNCH);
    private static final List<Service> PURGERS = List.of(SITE.processor(LAUNCH), SITE.processor(LAUNCH));

    private final ApiClient client = Site.client(API).waiting(25);
    private final String key = newKey();

    @Test
    void firstTheResultGoesThenTheKeyAndOldMessagesDoNoHarm() {
        Reply first = client.post("/orders", key, order(1));
        age(first.commandId(), "61 minutes");
        eventually(() -> assertProblem(client.post("/orders", key, order(1)), 410, "result-expired"));
        assertThat(client.post("/orders", key, order(1)).text("/state")).isEqualTo("succeeded");
        assertProblem(client.post("/orders", key, order(2)), 409, "key-reused");
        assertThat(client.get(first.location()).body())
                .contains("\"expired\":true")
                .doesNotContain("result");
        assertThat(SITE.database.count("select count(request) from onceward.commands where key = ?", key))
                .isZero();

        age(first.commandId(), "2 hours");
        eventually(() -> assertProblem(client.get(first.location()), 404, "command-not-found"));
        redeliverAll();
        assertThat(SITE.orders(key)).isOne();
        assertThat(SITE.records(key)).isZero();

        Reply second = client.post("/orders", key, order(2));
        assertThat(second.status()).isEqualTo(201);
        redeliverAll();
        assertThat(client.post("/orders", key, order(2)).body()).isEqualTo(second.body());
        assertThat(SITE.orders(key)).isEqualTo(2);
    }

    @Test
    void itCountsFromTheFinalStateAndSparesWhatIsUnfinished() {
        List<UUID> late = SITE.recordQuietly(Probe.SINGLE, SUCCEED.json());
        SITE.database
                .jdbc()
                .sql("update onceward.commands set created_at = now() - interval '4 hours' where id = ?")
                .param(late.get(0))
                .update();
        awaitAPurgeOfMany();
        SITE.deliver(Probe.SINGLE, 0, late);
        SITE.awaitOneEffectEach(late);
        age(late.get(0), "59 minutes");
        awaitAPurgeOfMany();
        assertThat(client.get("/commands/" + late.get(0)).text("/result/behaviour"))
                .isEqualTo("SUCCEED");
        assertThat(PURGERS).noneMatch(purger -> purger.log().contains("purge failed"));
    }

    @Test
    void aKeyThatIsPurgedBetweenTheConflictAndTheReadIsNewAgain() {
        UUID old = client.post("/orders", key, order(1)).commandId();
        SITE.database.jdbc().sql("""
                create function purge() returns trigger language plpgsql as
                  $$ begin delete from onceward.commands where id = '%s'; return null; end $$;
                create trigger purge after insert on onceward.commands execute function purge()
                """.formatted(old)).update();
        Reply again = client.post("/orders", key, order(1));
        assertThat(again.status()).isEqualTo(201);
        assertThat(again.commandId()).isNotEqualTo(old);
    }

    private static void awaitAPurgeOfMany() {
        List<UUID> ids = SITE.record(CreateOrder.TYPE, Collections.nCopies(1_200, order(1)));
        SITE.deliver(CreateOrder.TYPE, 0, ids);
        SITE.awaitNoLag();
        SITE.database
                .jdbc()
                .sql("update onceward.outcomes set completed_at = now() - interval '4 hours' where id >= ?")
                .param(ids.get(0))
                .update();
        eventually(() -> assertThat(
                        SITE.database.count("select count(*) from onceward.commands where id >= ?", ids.get(0)))
                .isZero());
    }

    private static void age(UUID id, String by) {
        SITE.database
                .jdbc()
                .sql("update onceward.outcomes set completed_at = completed_at - ?::interval where id = ?")
                .params(by, id)
                .update();
    }

    private static void redeliverAll() {
        SITE.topic.write(SITE.topic.read().stream()
                .map(old -> new ProducerRecord<>(old.topic(), old.partition(), old.key(), old.value(), old.headers()))
                .toList());
        SITE.awaitNoLag();
    }
}
