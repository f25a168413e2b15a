package dev.onceward.engine;

import static java.util.Objects.requireNonNull;

import dev.onceward.handler.Command;
import dev.onceward.handler.ExternalHandler;
import dev.onceward.handler.Report;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Failures;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** Uses a lease: one call or look-up, with no transaction open and no connection held. */
final class ExternalCall<P, A> {
    private final ExternalHandler<P, A, ?> handler;
    private final Policy policy;
    private final Workshop workshop;
    private final Reports reports;
    private final TypeMeters meters;

    ExternalCall(
            ExternalHandler<P, A, ?> handler, Policy policy, Workshop workshop, Reports reports, TypeMeters meters) {
        this.handler = handler;
        this.policy = policy;
        this.workshop = workshop;
        this.reports = reports;
        this.meters = meters;
    }

    /** Returns whether the provider's outcome has been stored, so that the command can be settled. */
    boolean make(Lease<P> lease) {
        if (!lease.before().isInDoubt()) {
            meters.entered(State.CALLING);
        }
        long deadline = System.nanoTime() + policy.timeLimit().toNanos();
        var asked = new CompletableFuture<Report<A>>();
        try {
            store(lease, workshop.threads().run(() -> ask(lease, asked), () -> deadline - System.nanoTime(), () -> {}));
            return asked.join() instanceof Report.Decided;
        } catch (ExecutionException e) {
            reports.unknown(lease, Failures.forRecord(requireNonNull(e.getCause())));
        } catch (TimeoutException e) {
            reports.timedOut(lease);
            // A reply that still comes is evidence.
            asked.thenAccept(late -> {
                if (late instanceof Report.Decided<A> decided) {
                    Thread.interrupted(); // The interrupt was meant for the call, and the pool would take it to heart.
                    reports.decided(lease, decided);
                }
            });
        }
        return false;
    }

    private Report<A> ask(Lease<P> lease, CompletableFuture<Report<A>> asked) {
        Report<A> report;
        if (!lease.isForCall()) {
            report = traced("look up", lease, handler::lookUp);
        } else if (lease.isFresh()) {
            report = traced("call", lease, handler::call);
        } else {
            report = Report.neverReceived("Too little of the lease was left to start the call");
        }
        asked.complete(requireNonNull(report, "The handler returned no report"));
        return report;
    }

    private Report<A> traced(String step, Lease<P> lease, Function<Command<P>, Report<A>> code) {
        return workshop.context().run(step, handler.type(), lease.claimed(), () -> code.apply(lease.command()));
    }

    private void store(Lease<P> lease, Report<A> report) {
        if (report instanceof Report.Decided<A> decided) {
            reports.decided(lease, decided);
        } else if (report instanceof Report.Unknown<A> unknown) {
            reports.unknown(lease, unknown.why());
        } else if (report instanceof Report.NeverReceived<A> never) {
            if (lease.isForCall()) {
                reports.neverLeft(lease, never.why());
            } else {
                reports.notFound(lease, lease.before().hasSettled(handler.provider()), never.why());
            }
        }
    }
}
