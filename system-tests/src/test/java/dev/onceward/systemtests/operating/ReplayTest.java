package dev.onceward.systemtests.operating;

import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.Service;
import dev.onceward.orders.CreateOrder;
import dev.onceward.systemtests.fixture.CliRun;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.Probe;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ReplayTest {
    @AutoClose
    private final Site site = new Site();

    private final Service api = site.api(site.launch);
    private final Service processor = site.readyProcessor();
    private final ApiClient client = Site.client(api).waiting(25);

    @Test
    void replayMakesUnfinishedCommandsDueBesideARunningProcessor() {
        client.post("/orders", "final", order(1));
        List<UUID> backingOff = site.recordQuietly(Probe.SINGLE, SUCCEED.json());
        site.database
                .jdbc()
                .sql("update onceward.unfinished set run_at = publish_at")
                .update();
        site.deliver(Probe.SINGLE, 0, List.of(backingOff.get(0), UUID.randomUUID()));
        site.awaitNoLag();
        assertThat(CliRun.on(site, "replay", "--from", "2999-01-01 00:00:00+03").output(0))
                .contains("Read 0 messages");
        assertThat(CliRun.on(site, "replay", "--onceward.kafka.topic=other").output(1))
                .contains("There is no topic other");
        assertThat(site.effects(backingOff.get(0))).isZero();

        assertThat(CliRun.on(site, "replay").output(0)).contains("final: 1", "unfinished: 1", "no record: 1");
        site.awaitOneEffectEach(backingOff);
        assertThat(site.orders("final")).isOne();
    }

    @Test
    void restoreMakesLostRecordsAgainUnderTheirOldIdsAndRunsNone() {
        Instant start = Instant.now().minusSeconds(60);
        Reply kept = client.post("/orders", "kept", order(1));
        Reply lost = client.post("/orders", "lost", order(2));
        Reply overtaken = client.post("/orders", "overtaken", order(3));
        String createdAt = client.get(lost.location()).text("/createdAt");
        site.database.jdbc().sql("""
                delete from onceward.outcomes where id in (select id from onceward.commands where key <> 'kept');
                delete from onceward.commands where key <> 'kept';
                delete from orders where external_key <> 'kept'
                """).update();
        Reply successor = client.post("/orders", "overtaken", order(4));
        assertThat(CliRun.on(site, "replay", "--restore").output(1)).contains("--from");

        processor.close();
        assertThat(CliRun.on(site, "replay", "--restore", "--from", start).output(0))
                .contains("Restored 1 commands", "key conflicts: 1", "Key conflict: " + overtaken.commandId());
        processor.start();
        site.deliver(CreateOrder.TYPE, 0, List.of(lost.commandId()));
        site.awaitNoLag();
        Reply retry = client.waiting(0).post("/orders", "lost", order(2));
        assertThat(List.of(retry.text("/state"), retry.location(), retry.text("/createdAt")))
                .containsExactly("parked", lost.location(), createdAt);
        assertThat(client.get("/commands?state=parked").text("/items/0/key")).isEqualTo("lost");
        assertThat(site.orders("lost")).isZero();
        assertThat(client.post("/orders", "kept", order(1)).body()).isEqualTo(kept.body());
        assertThat(client.post("/orders", "overtaken", order(4)).body()).isEqualTo(successor.body());

        CliRun.on(site, "retry", lost.commandId(), "--reason", "Lost in the restore")
                .output(0);
        assertThat(client.post("/orders", "lost", order(2)).status()).isEqualTo(200);
        assertThat(site.orders("lost")).isOne();
    }
}
