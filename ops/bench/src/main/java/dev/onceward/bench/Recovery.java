package dev.onceward.bench;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.CommandTopic;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import dev.onceward.schema.background.Repeater;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.springframework.util.Assert;

/** How long a crash delays a command, and what a backlog costs in messages. */
record Recovery(Onceward stack, Pace pace) {
    private static final int STEADY_RATE = 1_000;
    private static final int UNPUBLISHED = 100;
    private static final int BACKLOG = 500_000;

    void afterKills() {
        Contender onceward = stack.start(stack.launch);
        Service doomedProcessor = stack.stack.startProcessor(stack.launch);
        // It reaches no broker, so all that it records is between commit and publish when it is killed.
        Service doomedApi = stack.stack.startApi(Launch.on(stack.database, Ports.LOOPBACK + ":" + Ports.free()));
        onceward.run(Work.ORDERS, pace.clients(), pace.turnTime());
        try (CommandTopic topic = CommandTopic.usual(stack.kafka.bootstrapServers())) {
            for (int rate : List.of(0, STEADY_RATE)) {
                List.of(doomedApi, doomedProcessor).forEach(Service::start);
                doomedApi.awaitReady();
                Patience.until("two processors", Duration.ofMinutes(1), () -> topic.owners() == 2);
                longestWait("an API between commit and publish", onceward.front(), rate, () -> {
                    postSome(doomedApi);
                    doomedApi.kill();
                });
                longestWait("one of two processors", onceward.front(), rate, () -> {
                    doomedProcessor.kill();
                    postSome(onceward.front());
                });
            }
        }
    }

    void ofABacklog() {
        Service api = stack.stack.startApi(stack.launch);
        stack.kafka.awaitReady();
        var load = new Load(api.awaitReady().port(), stack.token, Work.ORDERS.withoutWaiting());
        Load.Result accepted = Patience.unchecked(() -> load.run(pace.clients(), Duration.ofMinutes(10), BACKLOG));
        Duration age = Duration.ofSeconds(pace.quick() ? 20 : 600);
        System.out.printf(
                Locale.ROOT,
                "Accepted %,d orders in %.0f s. Leaving them for %d s.%n",
                accepted.taken(),
                accepted.seconds(),
                age.toSeconds());
        Patience.pause(age);
        stack.stack.startProcessor(stack.launch);
        stack.stack.startProcessor(stack.launch);
        stack.awaitNothingUnfinished();
        try (CommandTopic topic = CommandTopic.usual(stack.kafka.bootstrapServers())) {
            System.out.printf(
                    Locale.ROOT,
                    "Two processors made %,d orders of them in %d s, from %.4f messages for each.%n",
                    stack.database.count("select count(*) from orders"),
                    stack.database.count(
                            "select extract(epoch from max(completed_at) - min(completed_at))::bigint from onceward.outcomes"),
                    (double) topic.size() / accepted.taken());
        }
    }

    private void longestWait(String victim, Service api, int rate, Runnable kill) {
        OffsetDateTime since = stack.database
                .jdbc()
                .sql("select now()")
                .query(OffsetDateTime.class)
                .single();
        try (Repeater load = stack.sendSteadily(api, Work.ORDERS.withoutWaiting(), rate)) {
            Patience.pause(Duration.ofSeconds(2));
            kill.run();
            Patience.pause(Duration.ofSeconds(rate == 0 ? 0 : 16));
        }
        stack.awaitNothingUnfinished();
        long millis = stack.database.count(
                "select (1000 * extract(epoch from max(completed_at - created_at)))::bigint from onceward.commands join onceward.outcomes using (id) where created_at > ?",
                since);
        System.out.printf(
                Locale.ROOT,
                "kill -9 of %s, beside %,d orders a second: the slowest command took %.1f s%n",
                victim,
                rate,
                millis / 1e3);
    }

    private void postSome(Service api) {
        ApiClient client = ApiClient.of(api.address(), stack.token);
        for (int i = 0; i < UNPUBLISHED; i++) {
            Assert.state(
                    client.post("/orders", UUID.randomUUID().toString(), Work.ORDERS.body())
                                    .status()
                            == 202,
                    "An order was refused.");
        }
    }
}
