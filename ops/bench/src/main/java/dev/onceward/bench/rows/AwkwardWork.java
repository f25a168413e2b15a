package dev.onceward.bench.rows;

import static dev.onceward.bench.baseline.Baseline.DIRECT;
import static dev.onceward.bench.rows.Completing.faster;

import dev.onceward.bench.lab.Entry;
import dev.onceward.bench.lab.Lab;
import dev.onceward.bench.load.LoadClients;
import dev.onceward.bench.load.Manner;
import dev.onceward.bench.load.Work;
import dev.onceward.bench.report.BenchReport;
import dev.onceward.orders.CreateOrder;
import dev.onceward.orders.Item;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** Work that batches and caches might not suit. Direct gets the same. */
record AwkwardWork(Lab lab, BenchReport report) {
    private static final int ITEMS = 1_000;
    // 256 such bodies would exceed the share of the heap that the API allows for open requests.
    private static final int LARGE_ORDERS_AT_ONCE = 64;
    private static final int CALLERS = 10_000;

    void largeOrders() {
        List<Item> items =
                IntStream.range(0, ITEMS).mapToObj(i -> new Item("A" + i, 1)).toList();
        report.say("%d clients wait at once.", LARGE_ORDERS_AT_ONCE);
        compare(
                "Orders of 1,000 items",
                Work.of(new CreateOrder("c-42", items), lab.servers.token).by(LARGE_ORDERS_AT_ONCE));
    }

    void manyCallers() {
        List<String> tokens = IntStream.range(0, CALLERS)
                .parallel()
                .mapToObj(i -> lab.servers.stack.issuer().token("tenant-" + i % 100, "shopper-" + i))
                .toList();
        Work work = lab.orders.withTokens(tokens);
        report.say("The callers belong to 100 tenants. Each token has been seen once before the turns.");
        lab.oncewardAnd(DIRECT)
                .forEach(system -> system.turn(work.by(lab.pace.clients(), CALLERS), Duration.ofMinutes(5)));
        compare("10,000 different callers' tokens", work.by(lab.pace.clients()));
    }

    void aStormOnOneKey() {
        report.say("Each turn has one new key, which all clients send from its start to its end.");
        compare("A storm on one key", (port, time) -> {
            var tally = lab.orders
                    .withKeys(List.of(UUID.randomUUID().toString()))
                    .in(Manner.RACE)
                    .by(lab.pace.clients())
                    .run(port, time);
            if (tally.orders() != 1) {
                report.check(false, "One key was answered as new " + tally.orders() + " times.");
            }
            return tally;
        });
    }

    private void compare(String work, LoadClients clients) {
        report.add(faster(work, 1, DIRECT, report.show(lab.compare(system -> Entry.cold(system, clients), DIRECT))));
    }
}
