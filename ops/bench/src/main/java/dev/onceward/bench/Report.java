package dev.onceward.bench;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The medians of the turns, their spread, and the ratio to the baseline, which is the last contender. */
record Report(int clients, Map<Contender, List<Turn>> turns) {

    /** Returns whether every system's rows agree with its answers. */
    boolean print() {
        System.out.printf(
                "%n%d waiting clients, JDK %s, %d cores for everything%n%n",
                clients, Runtime.version().feature(), Runtime.getRuntime().availableProcessors());
        System.out.println(
                "| System | Orders a second | Lowest to highest | Ratio | p50 ms | p99 ms | CPU microseconds an order |");
        System.out.println("|---|---|---|---|---|---|---|");
        double baseline = Turn.median(List.copyOf(turns.values()).get(turns.size() - 1), Turn::rate);
        turns.forEach((contender, own) -> {
            var rates = own.stream().mapToDouble(Turn::rate).summaryStatistics();
            String cpu = own.get(0).cpuMicros().keySet().stream()
                    .map(process -> process + " "
                            + Math.round(
                                    Turn.median(own, turn -> turn.cpuMicros().getOrDefault(process, 0.0))))
                    .collect(Collectors.joining(", "));
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %,.0f | %,.0f to %,.0f | %.2f | %.1f | %.1f | %s |%n",
                    contender.name(),
                    Turn.median(own, Turn::rate),
                    rates.getMin(),
                    rates.getMax(),
                    Turn.median(own, Turn::rate) / baseline,
                    Turn.median(own, Turn::p50Millis),
                    Turn.median(own, Turn::p99Millis),
                    cpu);
        });
        System.out.println();
        return turns.keySet().stream()
                .filter(contender -> !contender.audit())
                .toList()
                .isEmpty();
    }
}
