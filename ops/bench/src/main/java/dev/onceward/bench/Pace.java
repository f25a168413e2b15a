package dev.onceward.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** How many clients run, and for how long. */
record Pace(int clients, boolean quick) {
    // Warm once two turns in a row bring less than this gain.
    private static final double FLAT = 1.03;

    Duration turnTime() {
        return Duration.ofSeconds(quick ? 3 : 10);
    }

    int rounds() {
        return quick ? 3 : 5;
    }

    void warm(Contender contender) {
        System.out.print("Warming " + contender.name() + ":");
        double best = 0;
        for (int turn = 0, flatTurns = 0; flatTurns < 2 && turn < (quick ? 6 : 18); turn++) {
            double rate = contender.run(Work.ORDERS, clients, turnTime()).rate();
            System.out.printf(Locale.ROOT, " %,.0f", rate);
            flatTurns = rate > best * FLAT ? 0 : flatTurns + 1;
            best = Math.max(best, rate);
        }
        System.out.println();
    }

    /** Prints each turn's rate, and returns the median. */
    double measure(String what, Contender contender, Work work) {
        System.out.print(what + ":");
        List<Turn> turns = new ArrayList<>();
        for (int round = 0; round < rounds(); round++) {
            turns.add(contender.run(work, clients, turnTime()));
            System.out.printf(Locale.ROOT, " %,.0f", turns.get(round).rate());
        }
        System.out.println();
        return Turn.median(turns, Turn::rate);
    }
}
