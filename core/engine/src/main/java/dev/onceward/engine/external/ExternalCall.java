package dev.onceward.engine.external;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.onceward.engine.transaction.CallerBoundary;
import dev.onceward.engine.transaction.HandlerContext;
import dev.onceward.engine.transaction.HandlerThreads;
import dev.onceward.engine.transaction.Policy;
import dev.onceward.engine.transaction.TypeMeters;
import dev.onceward.handler.Command;
import dev.onceward.handler.ExternalHandler;
import dev.onceward.handler.Report;
import dev.onceward.runtime.failures.Failures;
import dev.onceward.schema.CallNotice;
import dev.onceward.schema.Decision;
import dev.onceward.schema.State;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Uses a lease: one call or look-up, with no transaction open and no connection held. */
public final class ExternalCall<P, A> {
    private static final Logger log = LoggerFactory.getLogger(ExternalCall.class);

    private final ExternalHandler<P, A, ?> handler;
    private final Policy policy;
    private final HandlerThreads threads;
    private final HandlerContext context;
    private final CallerBoundary boundary;
    private final CallJournal journal;
    private final CallResultRecorder results;
    private final TypeMeters meters;

    public ExternalCall(
            ExternalHandler<P, A, ?> handler,
            Policy policy,
            TypeMeters meters,
            HandlerThreads threads,
            HandlerContext context,
            CallerBoundary boundary,
            CallJournal journal,
            CallResultRecorder results) {
        this.handler = handler;
        this.policy = policy;
        this.threads = threads;
        this.context = context;
        this.boundary = boundary;
        this.journal = journal;
        this.results = results;
        this.meters = meters;
    }

    /** Returns whether the provider's outcome has been stored, so that the command can be settled. */
    boolean make(Lease<P> lease) {
        if (!lease.before().isInDoubt()) {
            meters.entered(State.CALLING);
        }
        Optional<String> obstacle = Optional.ofNullable(lease.call()).flatMap(notice -> announce(lease, notice));
        if (obstacle.isPresent()) {
            results.neverLeft(lease, obstacle.get());
            return false;
        }
        long deadline = System.nanoTime() + policy.timeLimit().toNanos();
        var asked = new CompletableFuture<Report<A>>();
        try {
            return store(lease, threads.run(() -> ask(lease, asked), () -> deadline - System.nanoTime(), () -> {}));
        } catch (ExecutionException e) {
            Throwable thrown = requireNonNull(e.getCause());
            log.warn("The call or look-up of command {} threw", lease.command().id(), Failures.withoutMessages(thrown));
            meters.callFailed();
            results.unknown(lease, Failures.forRecord(thrown));
        } catch (TimeoutException e) {
            results.timedOut(lease);
            // A reply that still comes is evidence.
            asked.thenAccept(late -> {
                if (late instanceof Report.Decided || late instanceof Report.DoneWithoutAnswer) {
                    Thread.interrupted(); // The interrupt was for the call, and would fail our wait for a connection.
                    store(lease, late);
                }
            });
        }
        return false;
    }

    /** Returns why the call must not start, if it must not. */
    private Optional<String> announce(Lease<P> lease, CallNotice notice) {

        return journal.write(notice, lease.command().key())
                .orTimeout(lease.timeToStart(), NANOSECONDS)
                .handle((stored, failure) -> Optional.ofNullable(failure)
                        .map(cause -> "The call was put off, as its notice was not stored in time: "
                                + Failures.forRecord(cause)))
                .join();
    }

    private Report<A> ask(Lease<P> lease, CompletableFuture<Report<A>> asked) {
        Report<A> report;
        try {
            report = boundary.run(lease.command().caller(), () -> callOrLookUp(lease));
        } catch (CallerBoundary.NotEntered e) {
            // From a look-up, "never received" would be taken for the provider's word.
            report = lease.call() == null
                    ? Report.unknown(Failures.forRecord(e))
                    : Report.neverReceived(Failures.forRecord(e));
        }
        asked.complete(requireNonNull(report, "The handler returned no report"));
        return report;
    }

    private Report<A> callOrLookUp(Lease<P> lease) {
        if (lease.call() == null) {
            return traced("look up", lease, handler::lookUp);
        }
        return lease.timeToStart() > 0
                ? traced("call", lease, handler::call)
                : Report.neverReceived("Too little of the lease was left to start the call");
    }

    private Report<A> traced(String step, Lease<P> lease, Function<Command<P>, Report<A>> code) {
        return context.run(step, handler.type(), lease.claimed(), () -> code.apply(lease.command()));
    }

    private boolean store(Lease<P> lease, Report<A> report) {
        if (report instanceof Report.Decided<A> decided) {
            return storeDecided(lease, decided);
        }
        if (report instanceof Report.DoneWithoutAnswer<A> done) {
            results.decidedWithoutAnswer(lease, done.evidence(), "The handler's report holds no answer");
        } else if (report instanceof Report.Unknown<A> unknown) {
            results.unknown(lease, unknown.why());
        } else if (report instanceof Report.NeverReceived<A> never) {
            if (lease.call() != null) {
                results.neverLeft(lease, never.why());
            } else {
                results.notReceived(lease, lease.before().isPastSettlingTime(handler.provider()), never.why());
            }
        }
        return false;
    }

    private boolean storeDecided(Lease<P> lease, Report.Decided<A> report) {
        Decision decision;
        try {
            decision = Decision.of(report.outcome());
            decision.read(handler.provider().answer(), false);
        } catch (RuntimeException e) {
            log.error(
                    "The provider's answer for command {} cannot be stored",
                    lease.command().id(),
                    Failures.withoutMessages(e));
            results.decidedWithoutAnswer(lease, report.evidence(), Failures.forRecord(e));
            return false;
        }
        results.decided(lease, decision, report.evidence());
        return true;
    }
}
