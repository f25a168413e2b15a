package dev.onceward.dev.demo;

import dev.onceward.client.OncewardClient;
import dev.onceward.dev.insurer.InsurerSimulator;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.KafkaCluster;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Service;
import dev.onceward.embedded.Stack;
import java.util.concurrent.Callable;
import picocli.CommandLine;

/** Starts a throwaway stack, and plays the scenes on it. */
@CommandLine.Command(name = "demo", description = "Shows the promise holding, checked against the database.")
public final class Demo implements Callable<Integer> {

    @Override
    public Integer call() {
        var narrator = new Narrator();
        narrator.scene("Onceward, on real PostgreSQL and Kafka. Each \"ok\" is checked against the database.");
        try (Stack stack = Stack.temporary(JavaProcess.QUICK_START);
                var insurer = new InsurerSimulator()) {
            KafkaCluster kafka = stack.startKafka(1);
            Launch launch = Launch.on(stack.startPostgres().address(), kafka.bootstrapServers())
                    .with(InsurerSimulator.SETTING, insurer.address());
            Service api = stack.startApi(launch);
            Service processor = stack.startProcessor(launch);
            narrator.step("starting Kafka, the API and a processor", () -> {
                kafka.awaitReady();
                api.awaitReady();
                processor.awaitReady();
            });
            String token = stack.issuer().token("demo", "shopper");
            ApiClient client = ApiClient.of(api.address(), token);
            var orders = new OrderScenes(
                    narrator, client, OncewardClient.of(api.address(), () -> token), launch.database(), processor);
            orders.postAndPoll();
            orders.raceOnOneKey();
            orders.killUnderLoad();
            orders.replayTopic(kafka.bootstrapServers());
            new PolicyScene(narrator, client, launch.database(), insurer).loseTheReply();
        }
        narrator.scene(narrator.allHeld() ? "The promise held." : "The promise did NOT hold.");
        return narrator.allHeld() ? 0 : 1;
    }
}
