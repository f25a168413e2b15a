package dev.onceward.systemtests.outages;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.joinAll;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.KafkaCluster;
import dev.onceward.embedded.Service;
import dev.onceward.embedded.Stack;
import dev.onceward.systemtests.fixture.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class KafkaOutageTest {

    @Test
    void theApiAcceptsWithNoBrokerAndAllCompletesWhenOneComes() {
        try (Stack own = Stack.temporary(JavaProcess.QUICK_START)) {
            KafkaCluster kafka = own.startKafka(1);
            JavaProcess broker = kafka.brokers().get(0);
            broker.freeze();
            try (var site = new Site(kafka.bootstrapServers())) {
                Service processor = site.processor(site.launch);
                Service api = site.readyApi();
                List<UUID> first = postPromptly(Site.client(api));
                eventually(() -> assertThat(processor.isHealthy("liveness")).isTrue());
                assertThat(processor.isReady()).isFalse();
                broker.thaw();
                site.awaitOneEffectEach(first);
                processor.awaitReady();

                broker.kill();
                List<UUID> second = postPromptly(Site.client(api));
                eventually(() -> assertThat(processor.isReady()).isFalse());
                assertThat(api.isReady()).isTrue();
                broker.start();
                site.awaitOneEffectEach(second);
            }
        }
    }

    // A request that waited for Kafka would take a second or more, and 300 of them would run into a 503.
    private static List<UUID> postPromptly(ApiClient client) {
        List<Reply> replies = new ArrayList<>();
        for (int round = 0; round < 3; round++) {
            replies.addAll(joinAll(
                    100,
                    i -> client.postAsync("/batched-probes", newKey(), SUCCEED.json())
                            .orTimeout(5, SECONDS)));
        }
        assertThat(replies).extracting(Reply::status).containsOnly(202);
        assertThat(client.get(replies.get(0).location()).text("/state")).isEqualTo("pending");
        return replies.stream().map(Reply::commandId).toList();
    }
}
