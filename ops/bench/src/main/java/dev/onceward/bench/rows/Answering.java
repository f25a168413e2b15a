package dev.onceward.bench.rows;

import static dev.onceward.bench.baseline.Baseline.FLOOR;
import static dev.onceward.bench.rows.Completing.faster;

import dev.onceward.bench.lab.Contender;
import dev.onceward.bench.lab.Entry;
import dev.onceward.bench.lab.Lab;
import dev.onceward.bench.lab.Standings;
import dev.onceward.bench.load.LoadClients;
import dev.onceward.bench.load.Manner;
import dev.onceward.bench.load.Work;
import dev.onceward.bench.report.BenchReport;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Compares the API's answers that need no processor with the HTTP floor, which stores nothing. */
record Answering(Lab lab, BenchReport report) {
    private static final double SHARE_OF_FLOOR = 0.6;

    void accepting() {
        Contender onceward = lab.onceward();
        LoadClients accepting = Backlogs.accepting(lab);
        Entry alone = Entry.cold(onceward, accepting)
                .taking(time ->
                        onceward.settledAfter(lab.deployment().withoutProcessor(() -> onceward.run(accepting, time))));
        report.say("The processor is frozen during each turn.");
        conclude("Accepting alone (202)", lab.compare(alone, FLOOR, floor -> Entry.warm(floor, lab.fullLoad())));
    }

    void retries() {
        Work again = lab.orders.withKeys(keysOfFinalOrders());
        conclude(
                "A retry of a final command",
                lab.compare(
                        Entry.cold(lab.onceward(), again.in(Manner.RETRY).by(lab.pace.clients())),
                        FLOOR,
                        floor -> Entry.warm(floor, again.by(lab.pace.clients()))));
    }

    void statuses() {
        keysOfFinalOrders();
        List<String> ids = lab.onceward()
                .tables()
                .jdbc()
                .sql("select id from onceward.commands order by random()")
                .query((row, number) -> row.getString(1))
                .list();
        LoadClients asking = lab.orders.withKeys(ids).in(Manner.LOOK_UP).by(lab.pace.clients());
        conclude("A status GET", lab.compare(system -> Entry.cold(system, asking), FLOOR));
    }

    private List<String> keysOfFinalOrders() {
        int count = lab.pace.quick() ? 2_000 : 50_000;
        List<String> keys =
                Stream.generate(() -> UUID.randomUUID().toString()).limit(count).toList();
        lab.onceward().run(lab.orders.withKeys(keys).by(lab.pace.clients(), count), Duration.ofMinutes(5));
        report.say("The requests go round %,d final commands.", count);
        return keys;
    }

    private void conclude(String work, Standings standings) {
        report.add(faster(work, SHARE_OF_FLOOR, FLOOR, report.show(standings)));
    }
}
