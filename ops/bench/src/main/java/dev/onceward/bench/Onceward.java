package dev.onceward.bench;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.DatabaseAddress;
import dev.onceward.embedded.KafkaCluster;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Postgres;
import dev.onceward.embedded.Service;
import dev.onceward.embedded.Stack;
import dev.onceward.schema.background.Repeater;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** The real jars with their default settings, on servers of their own. */
final class Onceward implements AutoCloseable {
    final Stack stack = Stack.temporary(List.of("-XX:+UseSerialGC"));
    final KafkaCluster kafka = stack.startKafka(1);
    final Postgres postgres = stack.startPostgres();
    final DatabaseAddress database = postgres.address().newDatabase();
    final Launch launch = Launch.on(database, kafka.bootstrapServers());
    final String token = stack.issuer().token("bench", "shopper");

    /** Starts an API and a processor. */
    Contender start(Launch how) {
        Service api = stack.startApi(how);
        Service processor = stack.startProcessor(how);
        kafka.awaitReady();
        return new Contender(
                "Onceward",
                api.awaitReady(),
                token,
                database,
                Map.of(
                        "API",
                        api,
                        "processor",
                        processor.awaitReady(),
                        "Kafka",
                        kafka.brokers().get(0),
                        "PostgreSQL",
                        postgres));
    }

    /** Sends requests at a fixed rate, whatever the answers, until it is closed. */
    Repeater sendSteadily(Service api, Work work, int perSecond) {
        ApiClient client = ApiClient.of(api.address(), token);
        long start = System.nanoTime();
        var sent = new AtomicLong();
        return new Repeater("steady load", Duration.ofMillis(10), () -> {
            for (; sent.get() < (System.nanoTime() - start) / 1e9 * perSecond; sent.incrementAndGet()) {
                client.postAsync(work.path(), UUID.randomUUID().toString(), work.body());
            }
        });
    }

    void awaitNothingUnfinished() {
        Patience.until(
                "all commands to end",
                Duration.ofMinutes(10),
                () -> database.count("select count(*) from (select from onceward.unfinished limit 1) as any_one") == 0);
    }

    @Override
    public void close() {
        stack.close();
    }
}
