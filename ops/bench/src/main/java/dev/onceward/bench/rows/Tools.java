package dev.onceward.bench.rows;

import static dev.onceward.bench.report.Finding.text;

import dev.onceward.bench.lab.Contender;
import dev.onceward.bench.lab.Entry;
import dev.onceward.bench.lab.Lab;
import dev.onceward.bench.lab.Standings;
import dev.onceward.bench.lab.Turn;
import dev.onceward.bench.load.JavaClients;
import dev.onceward.bench.report.BenchReport;
import dev.onceward.bench.report.Finding;
import dev.onceward.client.OncewardClient;
import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.Stack;
import java.time.Instant;
import java.util.List;

/** Measures the Java client and {@code ./onceward replay}. */
record Tools(Lab lab, BenchReport report) {
    private static final String JAVA = "Java client";
    private static final String RAW = "Raw sockets";
    private static final String ALONE = ", one at a time";

    void javaClient() {
        Contender onceward = lab.onceward();
        var client = OncewardClient.of(onceward.front().address(), () -> lab.servers.token);
        var many = new JavaClients(client, lab.pace.clients());
        lab.warm(onceward, many);
        Standings standings = report.show(lab.inTurns(
                List.of(
                        Entry.warm(onceward, many).named(JAVA),
                        Entry.warm(onceward, lab.fullLoad()).named(RAW),
                        Entry.warm(onceward, new JavaClients(client, 1)).named(JAVA + ALONE),
                        Entry.warm(onceward, lab.orders.by(1)).named(RAW + ALONE)),
                lab.pace.rounds()));
        report.say("The client's CPU time is that of the load.");
        report.add(Finding.withoutTarget(
                "The Java client, " + lab.pace.clients() + " at once",
                "%,.0f orders a second, against %,.0f from raw sockets; %,.0f microseconds of its own CPU for each",
                standings.rate(JAVA),
                standings.rate(RAW),
                standings.median(JAVA, turn -> turn.cpuMicros().getOrDefault("load", Double.NaN))));
        report.add(Finding.withoutTarget(
                "The Java client" + ALONE,
                "p50 %.2f ms, against %.2f ms from a raw socket",
                standings.median(JAVA + ALONE, Turn::p50),
                standings.median(RAW + ALONE, Turn::p50)));
    }

    void replayCommand() {
        Contender onceward = lab.onceward();
        Instant since = Instant.now();
        long orders = onceward.turn(lab.fullLoad(), lab.pace.allTurns()).tally().done();
        double bare = secondsToReplay(Instant.now(), 0);
        double whole = secondsToReplay(since, orders);
        report.add(Finding.withoutTarget(
                "`./onceward replay`",
                "%,d messages in %.1f s, or %,.0f a second; with none to read it takes %.1f s",
                orders,
                whole,
                orders / whole,
                bare));
    }

    private double secondsToReplay(Instant from, long atLeast) {
        var command = new JavaProcess(
                List.of("-jar", Stack.execJar("ops/cli").toString(), "replay", "--from", from.toString()),
                lab.deployment().launch.environment(),
                lab.servers.stack.logs().resolve("replay-" + from.toEpochMilli() + ".log"));
        long start = System.nanoTime();
        command.start();
        int exitCode = command.awaitExit();
        double seconds = (System.nanoTime() - start) / 1e9;
        long found = command.log()
                .lines()
                .filter(line -> line.startsWith("  final: "))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
        // The relay may have published a command twice.
        report.check(
                exitCode == 0 && found >= atLeast,
                text("It ended with code %d, and found %,d messages final for %,d orders.", exitCode, found, atLeast));
        return seconds;
    }
}
