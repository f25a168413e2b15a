package dev.onceward.bench;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.Service;
import dev.onceward.embedded.insurer.InsurerSimulator;
import dev.onceward.embedded.insurer.Mischief;
import dev.onceward.schema.background.Repeater;
import java.time.Duration;
import java.util.Locale;

/** What trouble with some commands costs the others. */
record Isolation(Onceward stack, Pace pace) {
    private static final Duration PROVIDER_LATENCY = Duration.ofMillis(200);
    private static final int CALLS_AT_ONCE = 200;
    private static final int PAYMENTS_A_SECOND = 100;

    void fromFailingOrders() {
        Contender onceward = stack.start(stack.launch);
        // They fail in the database, late in their batch's statement, on every attempt.
        stack.database
                .jdbc()
                .sql("alter table orders add check (customer_id <> 'fail')")
                .update();
        pace.warm(onceward);
        double usual = pace.measure("All succeed", onceward, Work.ORDERS);
        var spoiled =
                new Work("/orders", Work.ORDERS.body(), true, Work.ORDERS.body().replace("c-42", "fail"));
        report("One order in a hundred fails", pace.measure("One in a hundred fails", onceward, spoiled), usual);
    }

    void fromAProvider() {
        try (var insurer = new InsurerSimulator()) {
            Contender onceward = stack.start(stack.launch
                    .with(InsurerSimulator.SETTING, insurer.address())
                    .with("onceward.handlers.types.collect-payment.concurrency", CALLS_AT_ONCE));
            var payments = new Work(
                    "/payments", "{\"policyId\":\"" + newPolicy(onceward.front()) + "\",\"amount\":1000}", true, null);
            pace.warm(onceward);
            insurer.usually(() -> Mischief.NONE, PROVIDER_LATENCY);
            double calls = pace.measure("Payments", onceward, payments);
            System.out.printf(
                    Locale.ROOT,
                    "A provider that takes %d ms, %d calls at once: %,.0f payments a second%n",
                    PROVIDER_LATENCY.toMillis(),
                    CALLS_AT_ONCE,
                    calls);

            double usual = pace.measure("Orders alone", onceward, Work.ORDERS);
            insurer.usually(() -> Mischief.HANG, Duration.ZERO);
            try (Repeater load = stack.sendSteadily(onceward.front(), payments.withoutWaiting(), PAYMENTS_A_SECOND)) {
                report(
                        "The provider hangs, and gets " + PAYMENTS_A_SECOND + " payments a second",
                        pace.measure("Orders beside it", onceward, Work.ORDERS),
                        usual);
            }
        }
    }

    private String newPolicy(Service api) {
        ApiClient client = ApiClient.of(api.address(), stack.token).waiting(25);
        String customer = client.post("/customers", "c", "{\"name\":\"Ada\",\"nationalId\":\"1\"}")
                .text("/customerId");
        String quote = client.post("/quotes", "q", "{\"customerId\":\"" + customer + "\",\"branch\":\"dask\"}")
                .text("/quoteId");
        return client.post("/policies", "p", "{\"quoteId\":\"" + quote + "\"}").text("/policyId");
    }

    private static void report(String trouble, double rate, double usual) {
        System.out.printf(
                Locale.ROOT, "%s: %,.0f orders a second, %.0f%% of %,.0f%n", trouble, rate, 100 * rate / usual, usual);
    }
}
