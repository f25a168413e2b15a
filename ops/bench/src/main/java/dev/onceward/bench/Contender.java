package dev.onceward.bench;

import static java.util.Objects.requireNonNull;

import dev.onceward.embedded.DatabaseAddress;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Server;
import dev.onceward.embedded.Service;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A system under test, and a count of what it has answered. */
final class Contender {
    private final String name;
    private final Service front;
    private final String token;
    private final DatabaseAddress database;
    private final Map<String, Server> processes;
    private long created;
    private long otherAnswers;

    Contender(String name, Service front, String token, DatabaseAddress database, Map<String, Server> processes) {
        this.name = name;
        this.front = front;
        this.token = token;
        this.database = database;
        this.processes = processes;
    }

    String name() {
        return name;
    }

    Service front() {
        return front;
    }

    Turn run(Work work, int clients, Duration time) {
        Map<String, Map<Long, Long>> before = new HashMap<>();
        processes.forEach((process, server) -> before.put(process, cpuNanos(server)));
        Load.Result result =
                Patience.unchecked(() -> new Load(front.port(), token, work).run(clients, time, Long.MAX_VALUE));
        created += result.taken();
        otherAnswers += result.otherAnswers();
        Map<String, Double> cpuMicros = new TreeMap<>();
        processes.forEach((process, server) -> {
            Map<Long, Long> earlier = requireNonNull(before.get(process));
            long nanos = cpuNanos(server).entrySet().stream()
                    .mapToLong(now -> now.getValue() - earlier.getOrDefault(now.getKey(), 0L))
                    .sum();
            cpuMicros.put(process, nanos / 1e3 / result.taken());
        });
        return new Turn(result.taken() / result.seconds(), result.millisAt(0.5), result.millisAt(0.99), cpuMicros);
    }

    /** Prints how the rows compare with the answers, and returns whether they agree. */
    boolean audit() {
        long orders = database.count("select count(*) from orders");
        long items = database.count("select count(*) from order_items");
        System.out.printf(
                Locale.ROOT,
                "%s answered 201 %,d times and otherwise %,d times; it wrote %,d orders and %,d items.%n",
                name,
                created,
                otherAnswers,
                orders,
                items);
        return otherAnswers == 0 && orders == created && items == Work.ITEMS * created;
    }

    private static Map<Long, Long> cpuNanos(Server server) {
        return server.processes().stream()
                .collect(Collectors.toMap(
                        ProcessHandle::pid,
                        process -> process.info()
                                .totalCpuDuration()
                                .orElse(Duration.ZERO)
                                .toNanos()));
    }
}
