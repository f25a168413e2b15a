package dev.onceward.bench.rows;

import static dev.onceward.bench.report.Finding.text;

import dev.onceward.bench.lab.Contender;
import dev.onceward.bench.lab.Lab;
import dev.onceward.bench.lab.OncewardContender;
import dev.onceward.bench.lab.Tables;
import dev.onceward.bench.load.Manner;
import dev.onceward.bench.load.Tally;
import dev.onceward.bench.report.BenchReport;
import dev.onceward.bench.report.Finding;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import dev.onceward.runtime.background.PeriodicTask;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import org.springframework.util.Assert;

/** How long a crash delays a command, and what a backlog costs in messages. */
record Recovery(Lab lab, BenchReport report) {
    private static final int STEADY_RATE = 1_000;
    private static final int UNPUBLISHED = 100;

    private static final String SLOWEST_MILLIS = """
            select (1000 * extract(epoch from max(completed_at - created_at)))::bigint
            from onceward.commands join onceward.outcomes using (id) where created_at > ?
            """;

    void afterKills() {
        try (var deployment = OncewardContender.apart(lab.servers, "recovery")) {
            Launch launch = deployment.launch;
            Contender onceward = deployment.start(launch);
            Service doomedProcessor = deployment.startProcessor(launch);
            // It reaches no broker, so all that it records is between commit and publish when it is killed.
            Service doomedApi = deployment.startApi(
                    launch.with("spring.kafka.bootstrap-servers", Ports.LOOPBACK + ":" + Ports.free()));
            onceward.run(lab.fullLoad(), lab.pace.allTurns());
            for (int rate : List.of(0, STEADY_RATE)) {
                List.of(doomedApi, doomedProcessor).forEach(Service::start);
                doomedApi.awaitReady();
                Patience.until("two processors", Duration.ofMinutes(1), () -> deployment.topic.owners() == 2);
                longestWait("an API between commit and publish", onceward, rate, () -> {
                    postSome(doomedApi);
                    doomedApi.kill();
                });
                longestWait("one of two processors", onceward, rate, () -> {
                    doomedProcessor.kill();
                    postSome(onceward.front());
                });
            }
        }
    }

    void ofABacklog() {
        try (var deployment = OncewardContender.apart(lab.servers, "backlog")) {
            Tables tables = deployment.tables;
            Service api = deployment.startApi(deployment.launch).awaitReady();
            Tally accepted = lab.orders
                    .in(Manner.ACCEPT)
                    .by(lab.pace.clients(), lab.pace.quick() ? 50_000 : 500_000)
                    .run(api.port(), Duration.ofMinutes(10));
            Duration age = Duration.ofSeconds(lab.pace.quick() ? 20 : 600);
            System.out.println(text("Accepted %,d orders. Leaving them for %d s.", accepted.done(), age.toSeconds()));
            Patience.pause(age);
            deployment.startProcessor(deployment.launch);
            deployment.startProcessor(deployment.launch);
            tables.awaitNothingUnfinished();
            long orders = tables.count("select count(*) from orders");
            report.check(
                    orders == accepted.orders(), text("%,d accepted became %,d orders.", accepted.orders(), orders));
            report.add(Finding.withoutTarget(
                    text("%,d orders wait %d s for two processors", accepted.done(), age.toSeconds()),
                    "They drain in %d s, from %.4f messages for each",
                    tables.count("select extract(epoch from max(created_at) - min(created_at))::bigint from orders"),
                    (double) deployment.topic.size() / accepted.done()));
        }
    }

    private void longestWait(String victim, Contender onceward, int rate, Runnable kill) {
        Tables tables = onceward.tables();
        OffsetDateTime since = tables.now();
        try (PeriodicTask load = SteadyLoad.of(onceward.front(), lab.orders, rate)) {
            Patience.pause(Duration.ofSeconds(2));
            kill.run();
            Patience.pause(Duration.ofSeconds(rate == 0 ? 0 : 16));
        }
        tables.awaitNothingUnfinished();
        report.add(Finding.withoutTarget(
                text("`kill -9` of %s, beside %,d orders a second", victim, rate),
                "The slowest command took %.1f s",
                tables.count(SLOWEST_MILLIS, since) / 1e3));
    }

    private void postSome(Service api) {
        ApiClient client = ApiClient.of(api.address(), lab.servers.token);
        for (int i = 0; i < UNPUBLISHED; i++) {
            var reply = client.post(lab.orders.path(), UUID.randomUUID().toString(), lab.orders.body());
            Assert.state(reply.status() == 202, "An order was refused.");
        }
    }
}
