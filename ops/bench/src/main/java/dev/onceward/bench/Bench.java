package dev.onceward.bench;

import static java.util.Objects.requireNonNullElse;

import dev.onceward.bench.baseline.Baseline;
import dev.onceward.bench.lab.Lab;
import dev.onceward.bench.lab.Pace;
import dev.onceward.bench.lab.PoolSize;
import dev.onceward.bench.lab.Servers;
import dev.onceward.bench.report.BenchReport;
import dev.onceward.bench.rows.Row;
import dev.onceward.bench.rows.RowCatalogue;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reads the command line, and runs the rows. */
@CommandLine.Command(
        name = "onceward bench",
        sortOptions = false,
        description = "Measures Onceward beside its baselines, and holds each figure to its target.",
        footerHeading = "%nRows with a target, which all run if none is named:%n",
        footer = {
            "  orders          256 waiting clients: the rate, p99 and the chart",
            "  storage         bytes an order, by table and index",
            "  steady          latency at a fixed arrival rate",
            "  few, single     32 waiting clients; one",
            "  polling         POST, then plain polling, with 1,000 in flight",
            "  accept, retry, status   the API alone, against the HTTP floor",
            "  drain, replay   a backlog; a topic of final commands",
            "  stored          a full database, with the purge running",
            "  callers, storm, large   10,000 tokens; one key; orders of 1,000 items",
            "  plain           a plain Handler, one transaction each",
            "  controller      an application's own controller, against our route",
            "  memory          heaps of 256 MiB; 5,000 open waits in 768 MiB",
            "Other rows:",
            "  submit       Commands.submit from 256 threads, also in transactions",
            "  client, replay-command, startup   the Java client; ./onceward replay; starts",
            "  shield       what Redis saves in a storm; it needs redis-server",
            "  recovery, backlog, failing, provider   under trouble",
            "%nIt ends with code 1 if a check fails. A target that is missed is no failure."
        })
public final class Bench implements Callable<Integer> {

    @Parameters(paramLabel = "ROW", split = ",", description = "The rows to measure; see below.")
    Set<Row> rows = EnumSet.noneOf(Row.class);

    @Option(names = "--quick", description = "One short turn and little warming, for rough figures.")
    boolean quick;

    @Option(
            names = "--baselines",
            paramLabel = "NAME",
            split = ",",
            description = "Only these of direct, textbook, dbos and floor.")
    Set<Baseline> baselines = EnumSet.allOf(Baseline.class);

    @Option(names = "--alone", description = "No baselines.")
    boolean alone;

    @Option(
            names = "--pools",
            paramLabel = "NAME=N",
            split = ",",
            description = "Known pool sizes, which spare the search, such as direct=8,dbos=16.")
    Map<Baseline, Integer> pools = new EnumMap<>(Baseline.class);

    @Option(names = "--clients", paramLabel = "N", description = "Waiting clients at full load (default: 256).")
    int clients = 256;

    @Option(names = "--turn", paramLabel = "SECONDS", description = "The length of a turn (default: 4).")
    @Nullable
    Integer turn;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Turns for each system (default: 3). orders takes 2N-1.")
    @Nullable
    Integer rounds;

    @Option(names = "--warm", paramLabel = "SECONDS", description = "The longest warming of a system (default: 150).")
    @Nullable
    Integer warm;

    @Option(names = "--records", paramLabel = "N", description = "For the row stored (default: 5000000).")
    @Nullable
    Integer records;

    @Option(
            names = "--jvm-arg",
            paramLabel = "ARG",
            description = "For every service's JVM; may be repeated. " + Servers.SERVICE
                    + " becomes api, processor, application, direct, textbook, dbos or floor.")
    List<String> jvmArguments = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "FOLDER",
            description = "For the tables, the chart and the logs (default: a new one in target/bench).")
    @Nullable
    Path out;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this.")
    boolean help;

    private Bench() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr().println("onceward bench: " + failure.getMessage());
                    return 1;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() {
        var pace = new Pace(
                atLeast(1, "--clients", clients),
                Duration.ofSeconds(atLeast(1, "--turn", requireNonNullElse(turn, quick ? 2 : 4))),
                atLeast(1, "--rounds", requireNonNullElse(rounds, quick ? 1 : 3)),
                Duration.ofSeconds(atLeast(1, "--warm", requireNonNullElse(warm, quick ? 15 : 150))),
                quick);
        int stored = atLeast(100_000, "--records", requireNonNullElse(records, quick ? 1_000_000 : 5_000_000));
        if (pools.containsKey(Baseline.FLOOR) || !PoolSize.CHOICES.containsAll(pools.values())) {
            throw new IllegalArgumentException("--pools gives direct, textbook or dbos one of " + PoolSize.CHOICES);
        }
        Path folder = requireNonNullElse(out, newFolder()).toAbsolutePath();

        System.out.println("Starting PostgreSQL and Kafka. The results and the logs go to " + folder);
        try (var servers = new Servers(folder.resolve("logs"), jvmArguments)) {
            var lab = new Lab(servers, pace, alone ? Set.of() : baselines, pools);
            var report = new BenchReport(folder, lab);
            new RowCatalogue(lab, report, rows.isEmpty() ? Row.targets() : rows, stored).run();
            return report.end() ? 0 : 1;
        }
    }

    private static int atLeast(int lowest, String option, int value) {
        if (value < lowest) {
            throw new IllegalArgumentException(option + " must be at least " + lowest + ".");
        }
        return value;
    }

    private static Path newFolder() {
        String time = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString().replace(":", "");
        return Path.of(System.getProperty("onceward.checkout", "."), "target", "bench", time);
    }
}
