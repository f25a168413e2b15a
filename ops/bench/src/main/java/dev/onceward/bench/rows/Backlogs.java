package dev.onceward.bench.rows;

import static dev.onceward.bench.baseline.Baseline.DIRECT;
import static dev.onceward.bench.rows.Completing.faster;

import dev.onceward.bench.lab.Contender;
import dev.onceward.bench.lab.Entry;
import dev.onceward.bench.lab.Lab;
import dev.onceward.bench.lab.OncewardContender;
import dev.onceward.bench.lab.Standings;
import dev.onceward.bench.lab.Tables;
import dev.onceward.bench.lab.Turn;
import dev.onceward.bench.load.LoadClients;
import dev.onceward.bench.load.Manner;
import dev.onceward.bench.load.Tally;
import dev.onceward.bench.report.BenchReport;
import dev.onceward.bench.report.Finding;
import dev.onceward.embedded.Patience;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.springframework.util.Assert;

/** How fast the processor drains a backlog, and skips messages of final commands. */
record Backlogs(Lab lab, BenchReport report) {
    // Below the default limit of one tenant's backlog.
    private static final int MAX_BACKLOG = 900_000;
    private static final String SKIPPED = "onceward_deliveries_skipped_total";
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(75);
    private static final Duration MAX_REPLAY = Duration.ofMinutes(5);
    // Enough messages that a replay lasts for several readings of the metric.
    private static final Duration MIN_FILLING = Duration.ofSeconds(8);

    // From the start of the first batch to the start of the last, so the last one's orders do not count.
    private static final String RATE_OF_WRITING = """
            with written as (select created_at from orders where created_at > ?),
                 span as (select min(created_at) as first, max(created_at) as last from written)
            select (count(*) / extract(epoch from last - first))::float8
            from written, span where created_at < last group by first, last
            """;

    static LoadClients accepting(Lab lab) {
        return lab.orders.in(Manner.ACCEPT).by(lab.pace.clients(), MAX_BACKLOG);
    }

    void draining() {
        Entry draining = Entry.cold(lab.onceward(), accepting(lab)).taking(this::fillAndDrain);
        report.say("Each backlog is what the API accepts in one turn while the processor is frozen.");
        Standings standings = report.show(lab.compare(draining, DIRECT, direct -> Entry.warm(direct, lab.fullLoad())));
        report.add(faster("Draining a backlog", 10, DIRECT, standings));
    }

    void replaying() {
        lab.onceward();
        long since = System.currentTimeMillis();
        var standings = new Standings();
        Turn drained = fillAndDrain(Collections.max(List.of(lab.pace.allTurns(), MIN_FILLING)));
        long messages = drained.tally().done();
        replay(since, messages); // It warms the path that skips.
        for (int round = 0; round < lab.pace.rounds(); round++) {
            standings.add("Replaying", replay(since, messages));
        }
        standings.add("Draining", drained);
        report.say(
                "%,d orders are drained once. Then the group's offsets go back before them, in each turn.", messages);
        report.show(standings);
        report.add(Finding.faster(
                "Replaying a topic of final commands", 3, "draining", standings.rate("Replaying"), drained.rate()));
    }

    private Turn fillAndDrain(Duration filling) {
        Contender onceward = lab.onceward();
        Tables tables = onceward.tables();
        OffsetDateTime since = tables.now();
        Turn drained = lab.deployment().withoutProcessor(() -> {
            long backlog = onceward.run(accepting(lab), filling).tally().done();
            return onceward.measure(() -> {
                lab.deployment().processor().thaw();
                tables.awaitNothingUnfinished();
                return Tally.unanswered(backlog, Double.NaN);
            });
        });
        double rate = tables.jdbc()
                .sql(RATE_OF_WRITING)
                .param(since)
                .query(Double.class)
                .optional()
                .orElseThrow(() -> new IllegalStateException("The backlog was one batch. Take longer turns."));
        long done = drained.tally().done();
        return onceward.settledAfter(
                new Turn(Tally.unanswered(done, done / rate), drained.cpuMicros(), drained.idle()));
    }

    private Turn replay(long sinceMillis, long messages) {
        OncewardContender deployment = lab.deployment();
        Patience.until("the offsets to be committed", Duration.ofMinutes(1), () -> deployment.topic.lag() == 0);
        double before = deployment.processor().metric(SKIPPED);
        return deployment.withoutProcessor(() -> {
            deployment.topic.evictMembers();
            deployment.topic.resetOffsets(OffsetSpec.forTimestamp(sinceMillis));
            return lab.onceward().measure(() -> {
                deployment.processor().thaw();
                return Tally.unanswered(messages, secondsToSkip(before, messages));
            });
        });
    }

    // Timed from the first skip, to leave out rejoining the group. Start and end are each midway between two readings.
    private double secondsToSkip(double before, long messages) {
        long lastLook = System.nanoTime();
        long deadline = lastLook + MAX_REPLAY.toNanos();
        long start = 0;
        for (double seen = 0; ; Patience.pause(BETWEEN_LOOKS)) {
            double skipped = lab.deployment().processor().metric(SKIPPED) - before;
            long look = System.nanoTime();
            Assert.state(look - deadline < 0, "The processor did not skip all that was replayed.");
            long between = lastLook + (look - lastLook) / 2;
            if (skipped >= (double) messages) {
                Assert.state(seen > 0, "The replay was over too soon to be timed. Take longer turns.");
                return (between - start) / 1e9;
            }
            start = seen == 0 ? between : start;
            seen = skipped;
            lastLook = look;
        }
    }
}
