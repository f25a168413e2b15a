package dev.onceward.bench;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * One spell of load on one system.
 *
 * @param rate completed orders a second
 * @param cpuMicros the processor time for each order, by process
 */
record Turn(double rate, double p50Millis, double p99Millis, Map<String, Double> cpuMicros) {

    static double median(List<Turn> turns, ToDoubleFunction<Turn> figure) {
        return turns.stream().mapToDouble(figure).sorted().toArray()[turns.size() / 2];
    }
}
