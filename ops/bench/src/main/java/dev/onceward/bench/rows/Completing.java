package dev.onceward.bench.rows;

import static dev.onceward.bench.baseline.Baseline.DBOS;
import static dev.onceward.bench.baseline.Baseline.DIRECT;
import static dev.onceward.bench.baseline.Baseline.TEXTBOOK;
import static dev.onceward.bench.lab.OncewardContender.NAME;
import static java.util.Objects.requireNonNull;

import dev.onceward.bench.baseline.Baseline;
import dev.onceward.bench.lab.Contender;
import dev.onceward.bench.lab.Entry;
import dev.onceward.bench.lab.Lab;
import dev.onceward.bench.lab.Standings;
import dev.onceward.bench.lab.Turn;
import dev.onceward.bench.load.Load;
import dev.onceward.bench.load.LoadClients;
import dev.onceward.bench.load.Manner;
import dev.onceward.bench.plain.PlainPack;
import dev.onceward.bench.report.BenchReport;
import dev.onceward.bench.report.Finding;
import java.util.List;

/** Ordinary orders, from the POST to the result. */
record Completing(Lab lab, BenchReport report) {
    private static final int FEW_CLIENTS = 32;
    private static final int IN_FLIGHT = 1_000;
    private static final double STEADY_SHARE = 0.7;

    void atFullLoad() {
        List<Entry> all = lab.oncewardAnd(DIRECT, TEXTBOOK, DBOS).stream()
                .map(system -> Entry.warm(system, lab.fullLoad()))
                .toList();
        // The headline gets more turns than the other rows.
        Standings standings = report.show(lab.inTurns(all, 2 * lab.pace.rounds() - 1));
        String work = "Completed orders a second, " + lab.pace.clients() + " waiting clients";
        report.add(faster(work, 4, DIRECT, standings));
        report.add(faster(work, 6, TEXTBOOK, standings));
        report.add(faster(work, 10, DBOS, standings));
        report.add(Finding.sooner(
                "p99 at that load",
                0.5,
                DIRECT.title(),
                standings.median(NAME, Turn::p99),
                standings.median(DIRECT.title(), Turn::p99)));
        report.chart(work, standings);
    }

    void atAFixedRate() {
        double slowest = lab.oncewardAnd(DIRECT).stream()
                .mapToDouble(
                        system -> system.turn(lab.fullLoad(), lab.pace.turn().dividedBy(2))
                                .rate())
                .min()
                .orElseThrow();
        long rate = Math.round(STEADY_SHARE * slowest);
        LoadClients arrivals = lab.orders.arriving((double) rate, IN_FLIGHT);
        report.say(
                "%,d orders arrive each second, which is %.0f%% of what the slower system can do. Latency counts from"
                        + " when a request was meant to leave, so it includes up to 1 ms of the load's own timer.",
                rate, 100 * STEADY_SHARE);
        Standings standings = report.show(lab.compare(system -> Entry.warm(system, arrivals), DIRECT));
        for (String name : standings.names()) {
            report.add(Finding.withoutTarget(
                    name + " at a fixed arrival rate",
                    "At %,d a second: p50 %,.1f ms, p99 %,.1f ms, the slowest of all turns %,.1f ms",
                    rate,
                    standings.median(name, Turn::p50),
                    standings.median(name, Turn::p99),
                    standings.of(name).stream()
                            .mapToDouble(turn -> turn.tally().millisAt(1))
                            .max()
                            .orElseThrow()));
        }
    }

    void withFewClients() {
        Standings standings =
                report.show(lab.compare(system -> Entry.warm(system, lab.orders.by(FEW_CLIENTS)), DIRECT));
        report.add(faster(FEW_CLIENTS + " waiting clients", 1.5, DIRECT, standings));
    }

    void withOneClient() {
        Standings standings = report.show(lab.compare(system -> Entry.warm(system, lab.orders.by(1)), DIRECT, DBOS));
        report.add(Finding.sooner(
                "One client, p50 from POST to result",
                1,
                DBOS.title(),
                standings.median(NAME, Turn::p50),
                standings.median(DBOS.title(), Turn::p50)));
    }

    void byPolling() {
        LoadClients polling = lab.orders.in(Manner.POLL).by(IN_FLIGHT);
        // Direct answers the POST with the result.
        Standings standings = report.show(
                lab.compare(Entry.cold(lab.onceward(), polling), DIRECT, direct -> Entry.warm(direct, polling)));
        report.say(
                "A client pauses %d ms before each poll, and polled %.2f times for each order.",
                Load.POLL_PAUSE.toMillis(),
                standings.median(
                        NAME,
                        turn -> (double) turn.tally().polls() / turn.tally().done()));
        report.add(faster("POST, then plain polling, 1,000 in flight", 2.5, DIRECT, standings));
    }

    void withAPlainHandler() {
        Contender onceward = lab.onceward();
        LoadClients plain = lab.orders
                .posting(requireNonNull(PlainPack.TYPE.path()), lab.orders.body())
                .by(lab.pace.clients());
        Standings standings =
                report.show(lab.compare(Entry.cold(onceward, plain), DBOS, dbos -> Entry.warm(dbos, lab.fullLoad())));
        report.add(faster("A plain `Handler`, one transaction each", 2.5, DBOS, standings));
    }

    /** Onceward's rate against a baseline's. */
    static Finding faster(String work, double times, Baseline other, Standings standings) {
        return Finding.faster(work, times, other.title(), standings.rate(NAME), standings.rate(other.title()));
    }
}
