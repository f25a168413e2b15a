package dev.onceward.bench.lab;

import dev.onceward.bench.application.UsersApplication;
import dev.onceward.bench.baseline.Baseline;
import dev.onceward.bench.baseline.BaselineService;
import dev.onceward.bench.load.LoadClients;
import dev.onceward.bench.load.Work;
import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Server;
import dev.onceward.embedded.Service;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** The systems that the rows share. Each is started and warmed when a row first asks for it. */
public final class Lab {
    public final Servers servers;
    public final Pace pace;
    /** Two-item orders, each waited for. */
    public final Work orders;

    private final Set<Baseline> chosen;
    private final Map<Baseline, Integer> knownPoolSizes;
    private final Map<Baseline, Contender> baselines = new EnumMap<>(Baseline.class);
    private final List<String> remarks = new ArrayList<>();
    private @Nullable OncewardContender deployment;
    private @Nullable Contender onceward;
    private @Nullable Contender application;

    public Lab(Servers servers, Pace pace, Set<Baseline> chosen, Map<Baseline, Integer> knownPoolSizes) {
        this.servers = servers;
        this.pace = pace;
        this.chosen = chosen;
        this.knownPoolSizes = knownPoolSizes;
        orders = Work.of(Work.ORDER, servers.token);
    }

    /** The usual number of clients, with those orders. */
    public LoadClients fullLoad() {
        return orders.by(pace.clients());
    }

    /** The services, database and topic of {@link #onceward}. */
    public OncewardContender deployment() {
        if (deployment == null) {
            deployment = OncewardContender.usual(servers);
        }
        return deployment;
    }

    public Contender onceward() {
        if (onceward == null) {
            onceward = deployment().start(deployment().launch);
            warm(onceward, fullLoad());
            forgetWarming(onceward);
        }
        return onceward;
    }

    /** A user's application with both libraries, on a database and a topic of its own. */
    public Contender application() {
        if (application == null) {
            String name = "application";
            Launch launch = servers.onNewDatabaseAndTopic(name);
            Service service = startOwn(name, UsersApplication.class, launch);
            application = new Contender(
                    "The application",
                    service,
                    new Tables(launch.database()),
                    Map.of(
                            name,
                            service,
                            "Kafka",
                            servers.kafka.brokers().get(0),
                            Contender.POSTGRES,
                            servers.postgres));
            warm(application, fullLoad());
            forgetWarming(application);
        }
        return application;
    }

    /** Empty if the user left it out. */
    public Optional<Contender> baseline(Baseline baseline) {
        return Optional.of(baseline).filter(chosen::contains).map(it -> baselines.computeIfAbsent(it, this::start));
    }

    /** Onceward, and those of the baselines that the user chose. */
    public List<Contender> oncewardAnd(Baseline... others) {
        return Stream.concat(Stream.of(onceward()), Stream.of(others).flatMap(other -> baseline(other).stream()))
                .toList();
    }

    public void warm(Contender contender, LoadClients clients) {
        if (!Warming.fromCold(pace).run(contender, clients)) {
            remarks.add(contender.name() + "'s rate was not flat yet when its warming ended.");
        }
    }

    /** Compares Onceward with the baselines, all under the same kind of entry. */
    public Standings compare(Function<Contender, Entry> entry, Baseline... others) {
        return inTurns(oncewardAnd(others).stream().map(entry).toList(), pace.rounds());
    }

    /** Compares one entry of Onceward's with another kind of a baseline's. */
    public Standings compare(Entry ours, Baseline other, Function<Contender, Entry> theirs) {
        return inTurns(
                Stream.concat(Stream.of(ours), baseline(other).map(theirs).stream())
                        .toList(),
                pace.rounds());
    }

    public Standings inTurns(List<Entry> entries, int rounds) {
        for (Entry entry : entries) {
            if (entry.isNew()) {
                Warming.toNewLoad(pace).run(entry.contender(), entry.clients());
            } else {
                // Its tables have been emptied, and need statistics again.
                entry.contender().run(entry.clients(), pace.turn().dividedBy(8));
            }
            entry.contender().settle();
        }
        var standings = new Standings();
        for (int round = 0; round < rounds; round++) {
            entries.forEach(entry -> standings.add(entry.name(), entry.turn().apply(pace.turn())));
        }
        return standings;
    }

    /** Checks the rows of every system that has had load, and empties its tables. */
    public List<OrderAudit> checkAndClear() {
        return Stream.concat(Stream.of(onceward, application).filter(Objects::nonNull), baselines.values().stream())
                .filter(Contender::hasRowsToCheck)
                .map(Contender::checkAndClear)
                .toList();
    }

    /** What a reader of the figures should know about how the systems ran. */
    public List<String> remarks() {
        return List.copyOf(remarks);
    }

    private Contender start(Baseline baseline) {
        String name = baseline.name().toLowerCase(Locale.ROOT);
        Launch launch = servers.onNewDatabase().with(Baseline.SETTING, baseline);
        Service service = startOwn(name, BaselineService.class, launch);
        Map<String, Server> processes = new HashMap<>(Map.of("service", service));
        if (baseline != Baseline.FLOOR) {
            processes.put(Contender.POSTGRES, servers.postgres);
        }
        if (baseline == Baseline.TEXTBOOK) {
            processes.put("Kafka", servers.kafka.brokers().get(0));
        }
        var contender = new Contender(baseline.title(), service, new Tables(launch.database()), processes);
        if (baseline == Baseline.FLOOR) {
            warm(contender, fullLoad());
        } else {
            warmWithBestPool(contender, knownPoolSizes.get(baseline));
        }
        forgetWarming(contender);
        return contender;
    }

    private Service startOwn(String name, Class<?> main, Launch launch) {
        return servers.start(
                        name, launch, how -> servers.stack.start(name, JavaProcess.ownClass(main), how, Ports.free()))
                .awaitReady();
    }

    private void warmWithBestPool(Contender baseline, @Nullable Integer known) {
        var pool = new PoolSize(baseline, servers.token);
        pool.set(known == null ? PoolSize.WHILE_WARMING : known);
        warm(baseline, fullLoad());
        remarks.add(baseline.name() + " has a pool of "
                + (known == null
                        ? pool.search(fullLoad(), pace.turn().dividedBy(2)) + ", the best of " + PoolSize.CHOICES + "."
                        : known + ", as given."));
    }

    // A cold process may refuse a request that still becomes an order, so the counts must agree only without refusals.
    private static void forgetWarming(Contender contender) {
        OrderAudit audit = contender.checkAndClear();
        Assert.state(audit.rowsAgree() || !audit.unexpected().isEmpty(), audit::sentence);
        contender.settle();
    }
}
