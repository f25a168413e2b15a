package dev.onceward.systemtests.delivery;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.joinAll;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static dev.onceward.systemtests.pack.Behaviour.WAIT_AT_GATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.Service;
import dev.onceward.schema.Submission;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.SubmissionStore;
import dev.onceward.systemtests.fixture.OpenTransaction;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.Behaviour;
import dev.onceward.systemtests.pack.Probe;
import dev.onceward.systemtests.pack.ProbePack;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RelayTest {
    @AutoClose
    private final Site site = new Site();

    @Test
    void whatWasCommittedAndNeverPublishedCompletesThoughItCommitsLate() {
        site.readyProcessor();
        Submission tenth = Site.submission("probe", newKey(), SUCCEED.json());
        try (var uncommitted = new OpenTransaction(
                site.database, source -> new SubmissionStore(new Database(source)).record(List.of(tenth)))) {
            site.awaitOneEffectEach(site.record(Probe.SINGLE, List.of(SUCCEED.json())));
        }
        site.awaitOneEffectEach(List.of(tenth.id()));
    }

    @Test
    void aBacklogFromBeforeTheGroupsFirstStartIsNotPublishedTwice() {
        ApiClient client = Site.client(site.api(site.launch));
        List<UUID> ids = post(client, 20, WAIT_AT_GATE);
        eventually(() -> assertThat(site.topic.size()).isEqualTo(20));
        site.database
                .jdbc()
                .sql("update onceward.unfinished set publish_at = publish_at - interval '1 hour'")
                .update();
        try (var gate = site.hold(ProbePack.GATE)) {
            site.readyProcessor();
            await().during(Duration.ofSeconds(4)).until(() -> site.topic.size() == 20);
        }
        site.awaitOneEffectEach(ids);
        assertThat(site.topic.size()).isEqualTo(20);
    }

    @Test
    void theTopicCanBeGrownDeletedAndShrunk() throws ExecutionException, InterruptedException {
        Service api = site.api(site.launch);
        Service processor = site.readyProcessor();
        ApiClient client = Site.client(api);
        List<UUID> ids = new ArrayList<>(post(client, 50, SUCCEED));
        site.topic.addPartition();
        ids.addAll(post(client, 50, SUCCEED));
        List<UUID> onNewPartition = site.recordQuietly(Probe.SINGLE, SUCCEED.json());
        site.deliver(Probe.SINGLE, 4, onNewPartition);
        site.awaitOneEffectEach(onNewPartition);

        processor.freeze();
        ids.addAll(post(client, 50, SUCCEED));
        site.topic.delete();
        processor.thaw();
        ids.addAll(post(client, 50, SUCCEED));
        site.awaitOneEffectEach(ids);

        var smallLimit = new AlterConfigOp(new ConfigEntry("max.message.bytes", "20000"), AlterConfigOp.OpType.SET);
        site.topic
                .admin()
                .incrementalAlterConfigs(
                        Map.of(new ConfigResource(ConfigResource.Type.TOPIC, site.topic.name()), List.of(smallLimit)))
                .all()
                .get();
        List<UUID> later = new ArrayList<>(post(client, 100, SUCCEED));
        for (int size : List.of(30_000, 250_000)) {
            later.add(client.post("/probes", newKey(), SUCCEED.json("x".repeat(size)))
                    .commandId());
        }
        later.addAll(post(client, 100, SUCCEED));
        site.awaitOneEffectEach(later);
    }

    private static List<UUID> post(ApiClient client, int count, Behaviour behaviour) {
        return joinAll(count, i -> client.postAsync("/probes", newKey(), behaviour.json())).stream()
                .map(Reply::commandId)
                .toList();
    }
}
