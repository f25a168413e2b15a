package dev.onceward.dev.demo;

import dev.onceward.client.OncewardClient;
import dev.onceward.client.RemoteType;
import dev.onceward.client.Result;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.CommandTopic;
import dev.onceward.embedded.DatabaseAddress;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Service;
import dev.onceward.runtime.background.Threads;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What happens to orders when clients, processes and Kafka repeat themselves. */
record OrderScenes(
        Narrator narrator, ApiClient client, OncewardClient javaClient, DatabaseAddress database, Service processor) {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final RemoteType<JsonNode, JsonNode> ORDERS =
            new RemoteType<>("create-order", "/orders", JsonNode.class, JsonNode.class);
    private static final int LOAD = 3_000;
    private static final int LOAD_CLIENTS = 30;

    void postAndPoll() {
        narrator.scene("POST an order, and poll it");
        String key = OncewardClient.newKey();
        Reply accepted = client.post("/orders", key, order("c-42", 2));
        Patience.until(
                "the order",
                PATIENCE,
                () -> client.get(accepted.location()).text("/final").equals("true"));
        Reply status = client.get(accepted.location());
        String orderId = status.text("/result/orderId");
        long rows = database.count("select count(*) from orders where external_key = ? and id::text = ?", key, orderId);
        narrator.check(
                accepted.status() == 202 && rows == 1,
                "%d, then %s: %d order, %s",
                accepted.status(),
                status.text("/state"),
                rows,
                orderId);
    }

    void raceOnOneKey() {
        narrator.scene("100 parallel POSTs of one key");
        String key = OncewardClient.newKey();
        List<Reply> replies = Stream.generate(() -> client.waiting(25).postAsync("/orders", key, order("c-43", 2)))
                .limit(100)
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
        long created = replies.stream().filter(reply -> reply.status() == 201).count();
        long replayed = replies.stream().filter(reply -> reply.status() == 200).count();
        long bodies = replies.stream().map(Reply::body).distinct().count();
        long rows = database.count("select count(*) from orders where external_key = ?", key);
        narrator.check(
                created == 1 && replayed == 99 && bodies == 1 && rows == 1,
                "%d answered 201 and %d answered 200, with %d distinct body: %d order",
                created,
                replayed,
                bodies,
                rows);

        narrator.scene("The same key with another body");
        Reply reused = client.post("/orders", key, order("c-43", 3));
        long quantity = database.count(
                "select sum(quantity) from orders join order_items on order_id = id where external_key = ?", key);
        narrator.check(
                reused.status() == 409 && quantity == 2,
                "%d %s: the quantity is still %d",
                reused.status(),
                reused.text("/code"),
                quantity);
    }

    void killUnderLoad() {
        narrator.scene("kill -9 the processor under load");
        OncewardClient hasty = javaClient.withPatience(Duration.ZERO);
        JsonNode load = JsonMapper.shared().readTree(order("load", 1));
        var accepted = new AtomicInteger();
        ExecutorService clients = Executors.newFixedThreadPool(LOAD_CLIENTS, Threads.named("load"));
        for (int i = 0; i < LOAD; i++) {
            clients.execute(() -> {
                String key = OncewardClient.newKey();
                Patience.until("a 202", PATIENCE, () -> isRecorded(hasty.submit(ORDERS, key, load)));
                accepted.incrementAndGet();
            });
        }
        narrator.step("sending " + LOAD + " orders, and killing it on the way", () -> {
            Patience.until("the load", PATIENCE, () -> accepted.get() >= LOAD / 3);
            processor.kill();
            Threads.stop(clients, PATIENCE);
        });
        narrator.step(unfinished() + " are unfinished; starting it again", () -> {
            processor.start();
            Patience.until("the orders", PATIENCE, () -> unfinished() == 0);
        });
        long rows = database.count("select count(*) from orders where customer_id = 'load'");
        long keys = database.count("select count(distinct external_key) from orders where customer_id = 'load'");
        narrator.check(
                accepted.get() == LOAD && keys == LOAD && rows == LOAD,
                "%d accepted, %d orders: %d lost, %d doubled",
                accepted.get(),
                rows,
                accepted.get() - keys,
                rows - keys);
    }

    void replayTopic(String bootstrapServers) {
        narrator.scene("Replay the topic from offset 0");
        long before = database.count("select count(*) from orders");
        try (CommandTopic topic = CommandTopic.usual(bootstrapServers)) {
            narrator.step("resetting the group's offsets, and delivering " + topic.size() + " messages again", () -> {
                processor.close();
                topic.resetOffsets(OffsetSpec.earliest());
                processor.start();
                Patience.until("the replay", PATIENCE, () -> topic.lag() == 0);
            });
            long skipped = (long) processor.awaitReady().metric("onceward_deliveries_skipped_total");
            long after = database.count("select count(*) from orders");
            narrator.check(
                    skipped >= before && after == before,
                    "%d messages skipped: %d orders before, %d after",
                    skipped,
                    before,
                    after);
        }
    }

    private long unfinished() {
        return database.count("select count(*) from onceward.unfinished");
    }

    private static boolean isRecorded(Result<?> result) {
        return !(result instanceof Result.StillUnknown<?> unknown)
                || unknown.id().isPresent();
    }

    private static String order(String customer, int quantity) {
        return "{\"customerId\":\"" + customer + "\",\"items\":[{\"sku\":\"A1\",\"quantity\":" + quantity + "}]}";
    }
}
