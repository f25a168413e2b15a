package dev.onceward.bench;

import java.util.concurrent.Callable;
import org.springframework.util.Assert;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reads the command line, and runs one scenario. */
@CommandLine.Command(
        name = "onceward bench",
        description = "Measures Onceward beside a direct, one-transaction design.")
public final class Bench implements Callable<Integer> {

    enum Scenario {
        ORDERS,
        RECOVERY,
        BACKLOG,
        FAILING,
        PROVIDER
    }

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this.")
    boolean help;

    @Parameters(arity = "0..1", description = "One of orders (the default), recovery, backlog, failing and provider.")
    Scenario scenario = Scenario.ORDERS;

    @Option(names = "--clients", paramLabel = "N", description = "Waiting clients (default: ${DEFAULT-VALUE}).")
    int clients = 256;

    @Option(names = "--quick", description = "Short turns and little warming, for a rough figure.")
    boolean quick;

    private Bench() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() {
        Assert.state(clients > 0, "--clients must be at least 1.");
        System.out.println("Starting PostgreSQL, Kafka and the services");
        var pace = new Pace(clients, quick);
        try (var onceward = new Onceward()) {
            boolean sound = true;
            switch (scenario) {
                case ORDERS -> sound = new Comparison(onceward, pace).run();
                case RECOVERY -> new Recovery(onceward, pace).afterKills();
                case BACKLOG -> new Recovery(onceward, pace).ofABacklog();
                case FAILING -> new Isolation(onceward, pace).fromFailingOrders();
                case PROVIDER -> new Isolation(onceward, pace).fromAProvider();
            }
            return sound ? 0 : 1;
        }
    }
}
