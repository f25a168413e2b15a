package dev.onceward.bench.lab;

import dev.onceward.bench.load.LoadClients;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Runs a system until its rate is flat.
 *
 * @param window how many of the latest spells are compared with as many before; noise in single ones would hide a rise
 */
record Warming(Duration spell, int window, Duration limit) {
    // The rate counts as flat once a window is less than 3% faster than the one before.
    private static final double GAIN = 1.03;

    /** For a process that has just started. */
    static Warming fromCold(Pace pace) {
        return new Warming(pace.maxWarming().dividedBy(22), 3, pace.maxWarming());
    }

    /** For a warm process with a new kind of load. */
    static Warming toNewLoad(Pace pace) {
        return new Warming(pace.maxWarming().dividedBy(70), 2, pace.maxWarming().dividedBy(7));
    }

    /** Returns whether it got flat within the limit. */
    boolean run(Contender contender, LoadClients clients) {
        System.out.print("Warming " + contender.name() + ":");
        long start = System.nanoTime();
        List<Double> rates = new ArrayList<>();
        do {
            double rate = contender.run(clients, spell).rate();
            System.out.printf(Locale.ROOT, " %,.0f", rate);
            rates.add(rate);
        } while (!isFlat(rates) && System.nanoTime() - start < limit.toNanos());
        System.out.println(isFlat(rates) ? "" : " (not flat yet)");
        return isFlat(rates);
    }

    boolean isFlat(List<Double> rates) {
        int end = rates.size();
        return end >= 2 * window
                && sum(rates.subList(end - window, end)) < GAIN * sum(rates.subList(end - 2 * window, end - window));
    }

    private static double sum(List<Double> rates) {
        return rates.stream().mapToDouble(Double::doubleValue).sum();
    }
}
