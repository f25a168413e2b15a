package dev.onceward.bench;

import java.util.Map;

/**
 * One spell of load on one system.
 *
 * @param rate completed orders a second
 * @param cpuMicros the processor time for each order, by process
 */
record Turn(double rate, double p50Millis, double p99Millis, Map<String, Double> cpuMicros) {}
