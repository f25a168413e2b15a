package dev.onceward.bench.rows;

import dev.onceward.bench.lab.Contender;
import dev.onceward.bench.lab.Lab;
import dev.onceward.bench.lab.OncewardContender;
import dev.onceward.bench.lab.Standings;
import dev.onceward.bench.load.Work;
import dev.onceward.bench.report.BenchReport;
import dev.onceward.bench.report.Finding;
import dev.onceward.dev.insurer.InsurerSimulator;
import dev.onceward.dev.insurer.Mischief;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.Service;
import dev.onceward.runtime.background.PeriodicTask;
import java.time.Duration;

/** How much failing or hanging commands slow the others. They never end, so turns do not wait for the backlog. */
record Isolation(Lab lab, BenchReport report) {
    private static final Duration PROVIDER_LATENCY = Duration.ofMillis(200);
    private static final int CALLS_AT_ONCE = 200;
    private static final int PAYMENTS_A_SECOND = 100;

    void fromFailingOrders() {
        try (var deployment = OncewardContender.apart(lab.servers, "failing")) {
            Contender onceward = deployment.start(deployment.launch);
            // They fail in the database, late in their batch's statement, on every attempt.
            deployment
                    .tables
                    .jdbc()
                    .sql("alter table orders add check (customer_id <> 'fail')")
                    .update();
            lab.warm(onceward, lab.fullLoad());
            var standings = new Standings();
            double usual = measure(standings, "All succeed", onceward, lab.orders);
            Work spoiled = lab.orders.spoiledBy(lab.orders.body().replace("c-42", "fail"));
            double rate = measure(standings, "One in a hundred fails", onceward, spoiled);
            report.show(standings);
            conclude("One order in a hundred fails", rate, usual);
        }
    }

    void fromAProvider() {
        try (var insurer = new InsurerSimulator();
                var deployment = OncewardContender.apart(lab.servers, "provider")) {
            Contender onceward = deployment.start(deployment
                    .launch
                    .with(InsurerSimulator.SETTING, insurer.address())
                    .with("onceward.handlers.types.collect-payment.concurrency", CALLS_AT_ONCE));
            Work payments = lab.orders.posting(
                    "/payments", "{\"policyId\":\"" + newPolicy(onceward.front()) + "\",\"amount\":1000}");
            lab.warm(onceward, lab.fullLoad());
            insurer.usually(() -> Mischief.NONE, PROVIDER_LATENCY);
            var standings = new Standings();
            report.add(Finding.withoutTarget(
                    "A provider that takes " + PROVIDER_LATENCY.toMillis() + " ms, " + CALLS_AT_ONCE + " calls at once",
                    "%,.0f payments a second",
                    measure(standings, "Payments", onceward, payments)));

            double usual = measure(standings, "Orders alone", onceward, lab.orders);
            insurer.usually(() -> Mischief.HANG, Duration.ZERO);
            try (PeriodicTask load = SteadyLoad.of(onceward.front(), payments, PAYMENTS_A_SECOND)) {
                conclude(
                        "The provider hangs, and gets " + PAYMENTS_A_SECOND + " payments a second",
                        measure(standings, "Orders beside it", onceward, lab.orders),
                        usual);
            }
            report.show(standings);
        }
    }

    // Trouble builds up, through retries and time limits, so these turns are longer than the other rows'.
    private double measure(Standings standings, String name, Contender onceward, Work work) {
        for (int round = 0; round < lab.pace.rounds(); round++) {
            standings.add(name, onceward.run(work.by(lab.pace.clients()), lab.pace.allTurns()));
        }
        return standings.rate(name);
    }

    private String newPolicy(Service api) {
        ApiClient client = ApiClient.of(api.address(), lab.servers.token).waiting(25);
        String customer = client.post("/customers", "c", "{\"name\":\"Ada\",\"nationalId\":\"1\"}")
                .text("/customerId");
        String quote = client.post("/quotes", "q", "{\"customerId\":\"" + customer + "\",\"branch\":\"dask\"}")
                .text("/quoteId");
        return client.post("/policies", "p", "{\"quoteId\":\"" + quote + "\"}").text("/policyId");
    }

    private void conclude(String trouble, double rate, double usual) {
        report.add(Finding.withoutTarget(
                trouble, "%,.0f orders a second, %.0f%% of %,.0f", rate, 100 * rate / usual, usual));
    }
}
