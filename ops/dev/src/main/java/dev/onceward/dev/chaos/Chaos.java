package dev.onceward.dev.chaos;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.LocalIssuer;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Stack;
import dev.onceward.runtime.background.PeriodicTask;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** One run: load and faults together, time to recover, and the verdict. */
@CommandLine.Command(name = "chaos", description = "Breaks real processes under load, and checks the guarantees.")
public final class Chaos implements Callable<Integer> {
    private static final Duration PROGRESS_PAUSE = Duration.ofSeconds(10);
    private static final Duration MAX_STANDSTILL = Duration.ofSeconds(90);

    @Option(names = "--seed", paramLabel = "N", description = "Chooses the faults and the requests (default: random).")
    long seed = ThreadLocalRandom.current().nextInt(1_000_000);

    @Option(
            names = "--commands",
            paramLabel = "N",
            description =
                    "How many orders to send (default: ${DEFAULT-VALUE}). Each 50th brings up to three external commands.")
    int commands = 100_000;

    @Option(
            names = "--faults",
            paramLabel = "N",
            description = "Default: one for 5,000 orders, and at least one of each kind.")
    @Nullable
    Integer faults;

    @Option(
            names = "--brokers",
            paramLabel = "N",
            description = "How many Kafka brokers to run (default: ${DEFAULT-VALUE}).")
    int brokers = 3;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "An empty folder in which to keep the data and the logs.")
    @Nullable
    Path data;

    @Override
    public Integer call() {
        int faultCount = requireNonNullElse(faults, Math.max(commands / 5_000, Fault.values().length));
        Assert.state(
                commands > 0 && brokers > 0 && faultCount >= 0,
                "--commands and --brokers must be at least 1, and --faults at least 0.");
        Assert.state(data == null || !LocalIssuer.hasKeyIn(data), "--data must not be the folder of another stack.");
        System.out.printf(
                Locale.ROOT,
                "Seed %d: %,d orders and %d faults. Starting the installation.%n",
                seed,
                commands,
                faultCount);
        try (Stack stack = data == null
                        ? Stack.temporary(JavaProcess.QUICK_START)
                        : Stack.keptIn(data, JavaProcess.QUICK_START);
                var rig = new Rig(stack, brokers, seed)) {
            List<Guarantee> guarantees = run(rig, Fault.plan(new Random(seed), faultCount));
            System.out.printf("%n%-62s %10s %9s%n", "Guarantee", "Checked", "Breaches");
            guarantees.forEach(System.out::println);
            boolean held = guarantees.stream().allMatch(Guarantee::held);
            System.out.println(
                    held ? "\nAll guarantees held." : "\nA guarantee was BREACHED. Run it again with --seed " + seed);
            return held ? 0 : 1;
        }
    }

    private List<Guarantee> run(Rig rig, List<Fault> plan) {
        long start = System.nanoTime();
        var random = new Random(seed);
        var history = new History(commands, seed, rig.excuses);
        Map<Fault, Integer> struck = new ConcurrentSkipListMap<>();
        Runnable progress = () -> System.out.printf(
                Locale.ROOT,
                "%5d s  %,d orders done, %d faults%n",
                NANOSECONDS.toSeconds(System.nanoTime() - start),
                history.done(),
                struck.values().stream().mapToInt(count -> count).sum());
        try (var clients = new Clients(rig, history, seed);
                var reporter = new PeriodicTask("progress", PROGRESS_PAUSE, progress::run)) {
            // Orders are released in equal shares, one for each fault, so that every fault happens under load.
            var stuck = new AtomicBoolean();
            for (int i = 0; i < plan.size() && !stuck.get(); i++) {
                long share = commands / (plan.size() + 1L);
                long before = share * i;
                plan.get(i).strike(rig, random, () -> {
                    clients.allow((int) (before + share));
                    stuck.set(!awaitUnlessStuck(rig, () -> before + share / 10 - clients.started()));
                });
                struck.merge(plan.get(i), 1, Integer::sum);
            }
            clients.allow(commands);
            awaitUnlessStuck(rig, () -> commands - history.done());
            awaitUnlessStuck(rig, ledgerAudit(rig)::unsettled);
        }
        progress.run();
        System.out.printf("%n%-62s %10s%n", "Fault", "Times");
        struck.forEach((fault, count) -> System.out.printf("%-62s %10d%n", fault.description(), count));
        rig.excuses.losses().forEach(System.out::println);
        return Stream.of(
                        new Audit(rig.database(), history).guarantees(),
                        rig.guarantees(),
                        ledgerAudit(rig).guarantees())
                .flatMap(List::stream)
                .toList();
    }

    private static LedgerAudit ledgerAudit(Rig rig) {
        return new LedgerAudit(rig.database(), rig.insurer.ledger(), rig.excuses);
    }

    /** Waits until nothing is left. Returns false after too long without progress; the audit then reports the rest. */
    private static boolean awaitUnlessStuck(Rig rig, LongSupplier left) {
        long least = Long.MAX_VALUE;
        long lastMoved = System.nanoTime();
        for (long now = left.getAsLong(); now > 0; now = left.getAsLong()) {
            if (now < least) {
                least = now;
                lastMoved = System.nanoTime();
            } else if (System.nanoTime() - lastMoved > MAX_STANDSTILL.toNanos()) {
                return false;
            }
            rig.restartWhatHasEnded();
            Patience.pause(Duration.ofMillis(100));
        }
        return true;
    }
}
