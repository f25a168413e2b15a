package dev.onceward.bench.lab;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** The turns of one comparison, by who took them. */
public final class Standings {
    private final Map<String, List<Turn>> turns = new LinkedHashMap<>();

    /** Also prints the rate, to show progress. */
    public void add(String name, Turn turn) {
        turns.computeIfAbsent(name, first -> new ArrayList<>()).add(turn);
        System.out.printf(Locale.ROOT, "  %s: %,.0f%n", name, turn.rate());
    }

    public List<String> names() {
        return List.copyOf(turns.keySet());
    }

    public List<Turn> of(String name) {
        return turns.getOrDefault(name, List.of());
    }

    public double rate(String name) {
        return median(name, Turn::rate);
    }

    /** NaN for one that took no turn. */
    public double median(String name, ToDoubleFunction<Turn> figure) {
        return median(of(name).stream().mapToDouble(figure).toArray());
    }

    public static double median(double... figures) {
        double[] sorted = Arrays.stream(figures).sorted().toArray();
        return sorted.length == 0 ? Double.NaN : (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
    }
}
