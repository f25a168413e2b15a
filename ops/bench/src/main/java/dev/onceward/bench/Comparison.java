package dev.onceward.bench;

import dev.onceward.bench.direct.DirectFront;
import dev.onceward.bench.direct.DirectService;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Onceward and Direct, up together, warmed, and run in turns. */
record Comparison(Onceward stack, Pace pace) {
    private static final List<Integer> POOL_SIZES = List.of(4, 6, 8, 12, 16, 32, 64);

    /** Returns whether the rows agree with the answers. */
    boolean run() {
        Launch theirs = Launch.on(stack.postgres.address().newDatabase(), stack.kafka.bootstrapServers());
        Service baseline = stack.stack.start("direct", JavaProcess.ownClass(DirectService.class), theirs, Ports.free());
        Contender onceward = stack.start(stack.launch);
        var direct = new Contender(
                "Direct",
                baseline.awaitReady(),
                stack.token,
                theirs.database(),
                Map.of("service", baseline, "PostgreSQL", stack.postgres));
        pace.warm(onceward);
        pace.warm(direct);
        choosePoolSize(direct);

        Map<Contender, List<Turn>> turns = new LinkedHashMap<>();
        for (int round = 1; round <= pace.rounds(); round++) {
            System.out.print("Round " + round + ":");
            for (Contender contender : List.of(onceward, direct)) {
                Turn turn = contender.run(Work.ORDERS, pace.clients(), pace.turnTime());
                turns.computeIfAbsent(contender, first -> new ArrayList<>()).add(turn);
                System.out.printf(Locale.ROOT, "  %s %,.0f", contender.name(), turn.rate());
            }
            System.out.println();
        }
        return new Report(pace.clients(), turns).print();
    }

    private void choosePoolSize(Contender direct) {
        var control = new ApiClient(direct.front().address(), Map.of());
        System.out.print("Direct by pool size:");
        Map<Integer, Double> rates = new HashMap<>();
        for (int size : POOL_SIZES) {
            control.get(DirectFront.POOL_PATH + size);
            rates.put(
                    size,
                    direct.run(Work.ORDERS, pace.clients(), pace.turnTime().dividedBy(2))
                            .rate());
            System.out.printf(Locale.ROOT, "  %d: %,.0f", size, rates.get(size));
        }
        control.get(DirectFront.POOL_PATH
                + Collections.max(rates.entrySet(), Map.Entry.comparingByValue())
                        .getKey());
        System.out.println();
    }
}
