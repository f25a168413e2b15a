package dev.onceward.bench.rows;

import dev.onceward.bench.lab.Lab;
import dev.onceward.bench.lab.OncewardContender;
import dev.onceward.bench.load.Manner;
import dev.onceward.bench.load.Tally;
import dev.onceward.bench.report.BenchReport;
import dev.onceward.bench.report.Finding;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.RedisServer;
import dev.onceward.embedded.Service;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** How many statements Redis saves in a storm of retries. No processor runs, so the one command stays unfinished. */
record Shielding(Lab lab, BenchReport report) {
    // Each of the API's statements is a transaction of its own.
    private static final String STATEMENTS =
            "select xact_commit from pg_stat_database where datname = current_database()";
    private static final String OTHER_CONNECTIONS =
            "select count(*) - 1 from pg_stat_activity where datname = current_database()";

    void run() {
        try (var redis = new RedisServer()) {
            redis.start();
            storm("without Redis", launch -> launch);
            storm("with Redis", redis::shielding);
        }
    }

    private void storm(String how, UnaryOperator<Launch> settings) {
        try (var alone = OncewardContender.apart(lab.servers, how.replace(' ', '-'))) {
            Service api = alone.startApi(settings.apply(alone.launch)).awaitReady();
            Tally tally = lab.orders
                    .withKeys(List.of(UUID.randomUUID().toString()))
                    .in(Manner.ACCEPT)
                    .by(lab.pace.clients())
                    .run(api.port(), lab.pace.allTurns().multipliedBy(2));
            api.close();
            // A connection reports its counts when it closes.
            Patience.until(
                    "the API's connections to close",
                    Duration.ofMinutes(1),
                    () -> alone.tables.count(OTHER_CONNECTIONS) == 0);
            report.add(Finding.withoutTarget(
                    "Retries of an unfinished command, " + how,
                    "%,d requests in %.0f s from cold, and %,d statements since the API's start",
                    tally.done(),
                    tally.seconds(),
                    alone.tables.count(STATEMENTS)));
            report.check(
                    tally.unexpected().isEmpty() && alone.tables.count("select count(*) from onceward.commands") == 1,
                    "Each got a 202, and there is one record.");
        }
    }
}
