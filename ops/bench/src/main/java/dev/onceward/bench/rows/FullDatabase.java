package dev.onceward.bench.rows;

import static dev.onceward.bench.report.Finding.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.onceward.bench.lab.Contender;
import dev.onceward.bench.lab.Lab;
import dev.onceward.bench.lab.Standings;
import dev.onceward.bench.lab.Turn;
import dev.onceward.bench.report.BenchReport;
import dev.onceward.bench.report.Finding;
import dev.onceward.embedded.Patience;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;

/**
 * The same warm processes on empty tables, on full ones, and on empty ones again. Nothing is tidied between two turns:
 * the purge would use up its work meanwhile.
 */
record FullDatabase(Lab lab, BenchReport report, int records) {
    private static final String FULL = "Full and purging";
    private static final String EMPTY = "Empty";
    // The share of records that fill.sql makes old enough for the purge.
    private static final double DUE_SHARE = 0.9;

    void run() {
        Contender onceward = lab.onceward();
        List<Turn> emptyBefore = turns(this::turn);
        report.check(onceward.checkAndClear());

        long start = System.nanoTime();
        double purgedBefore = purged();
        long stored = fill();
        report.say("Filling took %.0f s.", (System.nanoTime() - start) / 1e9);
        Patience.until("the purge to start", Duration.ofMinutes(2), () -> purged() > purgedBefore);

        var standings = new Standings();
        turns(this::purgingTurn).forEach(turn -> standings.add(FULL, turn));
        double purged = purged() - purgedBefore;
        report.check(stored == records, text("%,d records were stored when the purge began.", stored));
        double due = records * DUE_SHARE;
        report.check(
                purged < due - 10, text("By the end it had dropped %,.0f of the %,.0f that were due.", purged, due));
        report.check(onceward.checkAndClear());

        emptyBefore.forEach(turn -> standings.add(EMPTY, turn));
        turns(this::turn).forEach(turn -> standings.add(EMPTY, turn));
        report.show(standings);
        report.add(Finding.faster(
                text("With %,d records stored and the purge running", records),
                0.8,
                "the rate on an empty database",
                standings.rate(FULL),
                standings.rate(EMPTY)));
    }

    // The first turn is discarded: just after a checkpoint, PostgreSQL writes each changed page to the WAL in full.
    private List<Turn> turns(Supplier<Turn> turn) {
        turn();
        return Stream.generate(turn).limit(lab.pace.rounds()).toList();
    }

    private Turn turn() {
        return lab.onceward().run(lab.fullLoad(), lab.pace.turn());
    }

    private Turn purgingTurn() {
        double before = purged();
        Turn turn = turn();
        double perSecond = (purged() - before) / turn.tally().seconds();
        report.check(perSecond > 0, text("In a turn, the purge dropped %,.0f results and keys a second.", perSecond));
        return turn;
    }

    private double purged() {
        return lab.deployment().processor().metric("onceward_purged_total");
    }

    // Returns how many records there are. Both services are frozen, as the tables have no indexes meanwhile.
    private long fill() {
        Contender onceward = lab.onceward();
        String script = Patience.unchecked(
                        () -> new ClassPathResource("fill.sql", getClass()).getContentAsString(UTF_8))
                .replace(":records", Integer.toString(records))
                .replace(":now", Instant.now().toString());
        List<String> parts = List.of(script.split("(?m)^-- part$"));
        onceward.front().freeze();
        try {
            return lab.deployment().withoutProcessor(() -> {
                parts.subList(1, parts.size()).parallelStream().forEach(part -> execute(parts.get(0) + part));
                onceward.settle();
                return onceward.tables().count("select count(*) from onceward.commands");
            });
        } finally {
            onceward.front().thaw();
        }
    }

    private void execute(String script) {
        Patience.unchecked(() -> {
            try (Connection session =
                            lab.deployment().launch.database().dataSource().getConnection();
                    Statement statement = session.createStatement()) {
                for (String sql : script.strip().split("(?m);$", 0)) {
                    statement.execute(sql);
                }
            }
            return script;
        });
    }
}
