package dev.onceward.bench.lab;

import dev.onceward.bench.load.Tally;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One spell of load on one system.
 *
 * @param cpuMicros the processor time for each thing done, by process
 * @param idle the share of the machine that nothing used
 */
public record Turn(Tally tally, Map<String, Double> cpuMicros, double idle) {

    public double rate() {
        return tally.done() / tally.seconds();
    }

    public double p50() {
        return tally.millisAt(0.5);
    }

    public double p99() {
        return tally.millisAt(0.99);
    }

    Turn alsoCosting(String what, long nanos) {
        var more = new LinkedHashMap<>(cpuMicros);
        more.put(what, nanos / 1e3 / tally.done());
        return new Turn(tally, more, idle);
    }
}
