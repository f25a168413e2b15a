package dev.onceward.bench.rows;

import static java.util.Objects.requireNonNull;

import dev.onceward.bench.application.PlacingController;
import dev.onceward.bench.lab.Contender;
import dev.onceward.bench.lab.Entry;
import dev.onceward.bench.lab.Lab;
import dev.onceward.bench.lab.Standings;
import dev.onceward.bench.lab.Turn;
import dev.onceward.bench.load.LoadClients;
import dev.onceward.bench.load.Submitters;
import dev.onceward.bench.plain.PlainPack;
import dev.onceward.bench.report.BenchReport;
import dev.onceward.bench.report.Finding;
import dev.onceward.handler.CommandType;
import dev.onceward.orders.CreateOrder;
import java.util.List;

/** Orders that a user's own application submits, from a controller or from other code. */
record InAnApplication(Lab lab, BenchReport report) {
    private static final double SHARE_OF_ROUTE = 0.7;

    void throughAController() {
        // Spring MVC is much code that the route's load has left cold.
        lab.warm(lab.application(), posting(PlacingController.PATH));
        againstTheRoute("batch handler", PlacingController.PATH, CreateOrder.TYPE);
        againstTheRoute("plain handler", PlacingController.PLAIN_PATH, PlainPack.TYPE);
    }

    void fromCode() {
        List<Entry> entries =
                List.of(submitting("`Commands.submit`", false), submitting("`Commands.submit` in a transaction", true));
        Standings standings = report.show(lab.inTurns(entries, lab.pace.rounds()));
        report.say("The submitting threads' CPU time is part of the application's.");
        for (String name : standings.names()) {
            report.add(Finding.withoutTarget(
                    name + ", " + lab.pace.clients() + " waiting threads",
                    "%,.0f orders a second: p50 %,.1f ms, p99 %,.1f ms",
                    standings.rate(name),
                    standings.median(name, Turn::p50),
                    standings.median(name, Turn::p99)));
        }
    }

    private void againstTheRoute(String handler, String controllersPath, CommandType<?, ?> type) {
        Contender application = lab.application();
        Entry controller = Entry.cold(application, posting(controllersPath)).named("Controller, " + handler);
        Entry route =
                Entry.cold(application, posting(requireNonNull(type.path()))).named("Route, " + handler);
        Standings standings = report.show(lab.inTurns(List.of(controller, route), lab.pace.rounds()));
        report.add(Finding.faster(
                "An application's own controller, " + handler,
                SHARE_OF_ROUTE,
                "Onceward's route",
                standings.rate(controller.name()),
                standings.rate(route.name())));
    }

    private LoadClients posting(String path) {
        return lab.orders.posting(path, lab.orders.body()).by(lab.pace.clients());
    }

    private Entry submitting(String name, boolean inTransaction) {
        return Entry.cold(lab.application(), new Submitters(lab.pace.clients(), inTransaction, lab.servers.token))
                .named(name);
    }
}
