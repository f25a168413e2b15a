package dev.onceward.bench.lab;

import static java.util.Objects.requireNonNull;

import dev.onceward.bench.load.LoadClients;
import dev.onceward.bench.load.Tally;
import dev.onceward.embedded.Server;
import dev.onceward.embedded.Service;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** A system under test, and a count of what it has answered since its tables were empty. */
public final class Contender {
    static final String POSTGRES = "PostgreSQL";

    private final String name;
    private final Service front;
    private final Tables tables;
    private final Map<String, Server> processes;
    private final Map<Integer, Long> unexpected = new HashMap<>();
    private OrderAudit.Orders promised = OrderAudit.Orders.NONE;
    private boolean used;

    /** It is expected to store orders only if PostgreSQL is among its processes. */
    Contender(String name, Service front, Tables tables, Map<String, Server> processes) {
        this.name = name;
        this.front = front;
        this.tables = tables;
        this.processes = new TreeMap<>(processes);
    }

    public String name() {
        return name;
    }

    public Service front() {
        return front;
    }

    public Tables tables() {
        return tables;
    }

    /** Runs the load and then settles, so that no leftover work slows the next system's turn. */
    public Turn turn(LoadClients clients, Duration time) {
        return settledAfter(run(clients, time));
    }

    public Turn run(LoadClients clients, Duration time) {
        return measure(() -> clients.run(front.port(), time));
    }

    public Turn measure(Supplier<Tally> work) {
        used = stores();
        Map<String, LongSupplier> cpu = new LinkedHashMap<>();
        processes.forEach((process, server) -> cpu.put(process, Machine.watchCpu(server::processes)));
        cpu.put("load", Machine.watchCpu(() -> List.of(ProcessHandle.current())));
        DoubleSupplier idle = Machine.watchIdle();
        Tally tally = work.get();
        var turn = new Turn(tally, Map.of(), idle.getAsDouble());
        for (var process : cpu.entrySet()) {
            turn = turn.alsoCosting(process.getKey(), process.getValue().getAsLong());
        }
        promised = stores() ? promised.plus(tally) : promised;
        tally.unexpected().forEach((status, count) -> unexpected.merge(status, count, Long::sum));
        return turn;
    }

    /** Settles, and adds to the turn what its vacuum and checkpoint cost. */
    public Turn settledAfter(Turn turn) {
        long tidying = settle();
        return stores() ? turn.alsoCosting("tidying", tidying) : turn;
    }

    /** Waits until the backlog is empty, then vacuums and checkpoints. Returns the CPU nanoseconds of those two. */
    public long settle() {
        long tidying = 0;
        if (stores()) {
            tables.awaitNothingUnfinished();
            LongSupplier cpu = Machine.watchCpu(requireNonNull(processes.get(POSTGRES))::processes);
            tables.tidy();
            tidying = cpu.getAsLong();
        }
        Machine.calmDown();
        return tidying;
    }

    /** Compares its rows with its answers, and empties its tables. */
    public OrderAudit checkAndClear() {
        tables.awaitNothingUnfinished();
        var audit = new OrderAudit(name, promised, OrderAudit.Orders.in(tables), unexpected);
        tables.clear();
        promised = OrderAudit.Orders.NONE;
        unexpected.clear();
        used = false;
        return audit;
    }

    boolean hasRowsToCheck() {
        return used;
    }

    private boolean stores() {
        return processes.containsKey(POSTGRES);
    }
}
