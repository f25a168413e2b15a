package dev.onceward.bench;

import dev.onceward.bench.direct.DirectFront;
import dev.onceward.bench.direct.DirectService;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.KafkaCluster;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Postgres;
import dev.onceward.embedded.Service;
import dev.onceward.embedded.Stack;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Starts the systems, warms them, runs them in turns, and reports the ratios. */
@CommandLine.Command(
        name = "onceward bench",
        description = "Measures Onceward beside a direct, one-transaction design.")
public final class Bench implements Callable<Integer> {
    private static final List<Integer> POOL_SIZES = List.of(4, 6, 8, 12, 16, 32, 64);
    // Warm once two turns in a row bring less than this gain.
    private static final double FLAT = 1.03;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this.")
    boolean help;

    @Option(names = "--clients", paramLabel = "N", description = "Waiting clients (default: ${DEFAULT-VALUE}).")
    int clients = 256;

    @Option(names = "--quick", description = "Short turns and little warming: a rough figure in about a minute.")
    boolean quick;

    private Bench() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench()).execute(arguments));
    }

    @Override
    public Integer call() {
        try (Stack stack = Stack.temporary(List.of("-XX:+UseSerialGC"))) {
            System.out.println("Starting PostgreSQL, Kafka, Onceward and Direct");
            KafkaCluster kafka = stack.startKafka(1);
            Postgres postgres = stack.startPostgres();
            Launch ours = Launch.on(postgres.address().newDatabase(), kafka.bootstrapServers());
            Launch theirs = Launch.on(postgres.address().newDatabase(), kafka.bootstrapServers());
            Service api = stack.startApi(ours);
            Service processor = stack.startProcessor(ours);
            Service baseline = stack.start("direct", JavaProcess.ownClass(DirectService.class), theirs, Ports.free());
            kafka.awaitReady();
            List.of(api, processor, baseline).forEach(Service::awaitReady);

            String token = stack.issuer().token("bench", "shopper");
            var onceward = new Contender(
                    "Onceward",
                    api.port(),
                    token,
                    ours.database(),
                    Map.of(
                            "API",
                            api,
                            "processor",
                            processor,
                            "Kafka",
                            kafka.brokers().get(0),
                            "PostgreSQL",
                            postgres));
            var direct = new Contender(
                    "Direct",
                    baseline.port(),
                    token,
                    theirs.database(),
                    Map.of("service", baseline, "PostgreSQL", postgres));
            warm(onceward);
            warm(direct);
            choosePoolSize(direct, baseline);
            return compare(onceward, direct) ? 0 : 1;
        }
    }

    private Duration turnTime() {
        return Duration.ofSeconds(quick ? 3 : 10);
    }

    private void warm(Contender contender) {
        System.out.print("Warming " + contender.name() + ":");
        double best = 0;
        for (int turn = 0, flatTurns = 0; flatTurns < 2 && turn < (quick ? 6 : 18); turn++) {
            double rate = contender.run(clients, turnTime()).rate();
            System.out.printf(Locale.ROOT, " %,.0f", rate);
            flatTurns = rate > best * FLAT ? 0 : flatTurns + 1;
            best = Math.max(best, rate);
        }
        System.out.println();
    }

    private void choosePoolSize(Contender direct, Service service) {
        var control = new ApiClient(service.address(), Map.of());
        System.out.print("Direct by pool size:");
        Map<Integer, Double> rates = new HashMap<>();
        for (int size : POOL_SIZES) {
            control.get(DirectFront.POOL_PATH + size);
            rates.put(size, direct.run(clients, turnTime().dividedBy(2)).rate());
            System.out.printf(Locale.ROOT, "  %d: %,.0f", size, rates.get(size));
        }
        control.get(DirectFront.POOL_PATH
                + Collections.max(rates.entrySet(), Map.Entry.comparingByValue())
                        .getKey());
        System.out.println();
    }

    private boolean compare(Contender onceward, Contender direct) {
        Map<Contender, List<Turn>> turns = new LinkedHashMap<>();
        for (int round = 1; round <= (quick ? 3 : 5); round++) {
            System.out.print("Round " + round + ":");
            for (Contender contender : List.of(onceward, direct)) {
                Turn turn = contender.run(clients, turnTime());
                turns.computeIfAbsent(contender, first -> new ArrayList<>()).add(turn);
                System.out.printf(Locale.ROOT, "  %s %,.0f", contender.name(), turn.rate());
            }
            System.out.println();
        }
        return new Report(clients, turns).print();
    }
}
