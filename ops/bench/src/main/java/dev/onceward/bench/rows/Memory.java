package dev.onceward.bench.rows;

import dev.onceward.bench.lab.Contender;
import dev.onceward.bench.lab.Lab;
import dev.onceward.bench.lab.OncewardContender;
import dev.onceward.bench.lab.OrderAudit;
import dev.onceward.bench.lab.Standings;
import dev.onceward.bench.lab.Turn;
import dev.onceward.bench.report.BenchReport;
import dev.onceward.bench.report.Finding;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Service;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Whether the services do their work in small heaps. They are not warmed, so their rates say little. */
record Memory(Lab lab, BenchReport report) {
    private static final int WAITS = 5_000;
    // Well within the 25 s that each request waits.
    private static final Duration TIME_TO_OPEN = Duration.ofSeconds(15);

    /** What the API holds while nothing ends. */
    private record Held(long waits, double heapMib) {}

    void run() {
        try (var small = OncewardContender.apart(lab.servers, "memory")) {
            Contender onceward = small.start(small.launch.withJvm("-Xmx256m"));
            atFullLoad(onceward, small.processor());
            onceward.front().close();
            openWaits(small, small.startApi(small.launch.withJvm("-Xmx768m")).awaitReady());
        }
    }

    private void atFullLoad(Contender onceward, Service processor) {
        Service api = onceward.front();
        Turn turn = onceward.run(lab.fullLoad(), lab.pace.allTurns().multipliedBy(2));
        var standings = new Standings();
        standings.add("Onceward in 256 MiB, from cold", turn);
        report.show(standings);
        report.say(
                "The collector paused the API for %.1f s and the processor for %.1f s, of %.0f s.",
                api.metric("jvm_gc_pause_seconds_sum"),
                processor.metric("jvm_gc_pause_seconds_sum"),
                turn.tally().seconds());
        OrderAudit audit = onceward.checkAndClear();
        report.add(Finding.of(
                "Memory at full load",
                "A 256 MiB heap for each service",
                audit.isSound() && fitted(api, processor),
                "%,d answered and %,d refused; %.0f MiB live in the API and %.0f MiB in the processor",
                turn.tally().done(),
                refused(turn),
                liveHeapMib(api),
                liveHeapMib(processor)));
        report.check(audit.allowingRefusals());
    }

    private void openWaits(OncewardContender small, Service api) {
        Contender onceward = small.through(api);
        onceward.run(lab.fullLoad(), lab.pace.turn());
        var load = new CompletableFuture<Turn>();
        Held held = small.withoutProcessor(() -> {
            load.completeAsync(() -> onceward.run(lab.orders.by(WAITS, WAITS), TIME_TO_OPEN));
            return new Held(awaitRecords(small), liveHeapMib(api));
        });
        Turn turn = load.join();
        report.say("The processor is frozen until all waits are open, and then ends their commands.");
        report.add(Finding.of(
                "Memory for open waits",
                "5,000 in 768 MiB",
                held.waits() == WAITS && turn.tally().done() == WAITS && fitted(api),
                "%,d open at once in %.0f MiB; %,d got their result and %,d did not",
                held.waits(),
                held.heapMib(),
                turn.tally().done(),
                refused(turn)));
        report.check(onceward.checkAndClear().allowingRefusals());
    }

    // No command can end, so the number of unfinished records is the number of waiting requests.
    private static long awaitRecords(OncewardContender small) {
        long deadline = System.nanoTime() + TIME_TO_OPEN.toNanos();
        long records;
        do {
            Patience.pause(Duration.ofMillis(250));
            records = small.tables.count("select count(*) from onceward.unfinished");
        } while (records < WAITS && System.nanoTime() - deadline < 0);
        return records;
    }

    private static long refused(Turn turn) {
        return turn.tally().unexpected().values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    private static boolean fitted(Service... services) {
        return Stream.of(services).allMatch(it -> it.isAlive() && !it.log().contains("OutOfMemoryError"));
    }

    private static double liveHeapMib(Service service) {
        var collect = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                        Long.toString(service.processes().get(0).pid()),
                        "GC.run")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        boolean collected = Patience.unchecked(() -> collect.start().waitFor()) == 0;
        return collected ? service.metric("jvm_memory_used_bytes{area=\"heap\"") / (1024 * 1024) : Double.NaN;
    }
}
