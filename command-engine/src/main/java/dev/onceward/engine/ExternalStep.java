package dev.onceward.engine;

import static java.util.Objects.requireNonNull;

import dev.onceward.engine.CallState.Step;
import dev.onceward.handler.Command;
import dev.onceward.handler.ExternalHandler;
import dev.onceward.handler.Outcome;
import dev.onceward.schema.Decision;
import dev.onceward.schema.Ending;
import dev.onceward.schema.State;
import dev.onceward.schema.failures.Failures;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** One transaction of an external command: it settles, or prepares and takes a lease, or hands over to an operator. */
final class ExternalStep<P, A, R> {

    /** What came of the transaction. At most one of the last three is present. */
    private record Result<P>(
            Claimed<P> claimed,
            @Nullable Lease<P> lease,
            @Nullable Ended ended,
            @Nullable Ending refusal) {}

    private record Ended(Ending ending, Instant at) {}

    private final ExternalHandler<P, A, R> handler;
    private final Policy policy;
    private final Workshop workshop;
    private final TypeMeters meters;
    private final Leases leases;
    private final Reports reports;

    ExternalStep(
            ExternalHandler<P, A, R> handler, Policy policy, Workshop workshop, TypeMeters meters, Reports reports) {
        this.handler = handler;
        this.policy = policy;
        this.workshop = workshop;
        this.meters = meters;
        leases = new Leases(workshop.database());
        this.reports = reports;
    }

    /** Returns a lease only once its commit has been acknowledged. A failure goes on the record. */
    Optional<Lease<P>> take(UUID id) {
        var taken = new AtomicReference<@Nullable Lease<P>>();
        try {
            Result<P> first = transact(id, null, taken);
            Result<P> result = first.refusal() == null ? first : transact(id, first.refusal(), taken);
            meters.attempted(1, result.claimed().size());
            workshop.setbacks().recordUnreadable(result.claimed());
            Ended ended = result.ended();
            if (ended != null) {
                workshop.announceEnded(List.of(id));
                meters.ended(result.claimed().commands().get(0), ended.ending(), ended.at());
            }
            return Optional.ofNullable(result.lease());
        } catch (TransactionFailure failure) {
            // The commit may have gone through unacknowledged. We know that no call followed, so nobody need doubt it.
            Optional.ofNullable(taken.get())
                    .ifPresent(lease -> reports.neverLeft(lease, Failures.forRecord(failure.reason())));
            workshop.setbacks().record(id, failure, policy, meters);
            return Optional.empty();
        }
    }

    // A rejection by prepare rolls back, and a second transaction is given it to store.
    private Result<P> transact(UUID id, @Nullable Ending refusal, AtomicReference<@Nullable Lease<P>> taken)
            throws TransactionFailure {
        return workshop.transactions().run(policy.timeLimit(), meters, transaction -> {
            Claimed<P> claimed = workshop.claims().claim(new UUID[] {id}, handler.type(), transaction);
            if (claimed.commands().isEmpty()) {
                return new Result<>(claimed, null, null, null);
            }
            Command<P> command = claimed.commands().get(0);
            CallState call = leases.read(id);
            Step step = call.next(handler.provider(), leaseLength(), policy.attempts());
            if (call.state() == State.CALLING && step != Step.SETTLE) {
                meters.entered(State.AWAITING_VERIFICATION);
            }
            transaction.handlerStarts();
            if (step == Step.SETTLE) {
                return end(
                        claimed,
                        call,
                        workshop.context().run("settle", handler.type(), claimed, () -> settle(command, call)));
            }
            if (step == Step.WAIT_FOR_OPERATOR) {
                leases.waitForOperator(id, call);
                return new Result<>(claimed, null, null, null);
            }
            if (step == Step.CALL && !call.prepared()) {
                if (refusal != null && !call.isInDoubt()) {
                    return end(claimed, call, refusal);
                }
                Optional<Ending> rejection =
                        workshop.context().run("prepare", handler.type(), claimed, () -> prepare(command, call));
                if (rejection.isPresent()) {
                    transaction.rollBackAtEnd();
                    return new Result<>(claimed, null, null, rejection.get());
                }
            }
            Lease<P> lease = leases.take(claimed, step == Step.CALL, call, leaseLength());
            taken.set(lease);
            return new Result<>(claimed, lease, null, null);
        });
    }

    // Only a restored command is in doubt before it is prepared. It may have been done, so it cannot just be rejected.
    private Optional<Ending> prepare(Command<P> command, CallState call) {
        Optional<Outcome<R>> rejection = handler.prepare(command);
        rejection.ifPresent(outcome -> {
            Assert.state(outcome instanceof Outcome.Rejected, "prepare may only reject");
            Assert.state(!call.isInDoubt(), () -> "prepare refuses a command that may have been done: " + outcome);
        });
        return rejection.map(Ending::of);
    }

    private Ending settle(Command<P> command, CallState call) {
        Decision decision = requireNonNull(call.decision());
        Outcome<A> decided = decision.read(handler.provider().answer(), !call.isProvidersDecision());
        if (!call.prepared()) {
            if (decision.state() == State.REJECTED) {
                return Ending.of(decided);
            }
            prepare(command, call);
        }
        Ending ending = Ending.of(handler.settle(command, decided));
        Assert.state(ending.state() == decision.state(), "settle may not turn a success into a rejection, or back");
        return ending;
    }

    private Result<P> end(Claimed<P> claimed, CallState call, Ending ending) {
        Instant at = workshop.claims()
                .end(
                        claimed.commands(),
                        call.state(),
                        Map.of(claimed.commands().get(0).id(), ending));
        return new Result<>(claimed, null, new Ended(ending, at), null);
    }

    private Duration leaseLength() {
        return policy.timeLimit().plus(Lease.LEEWAY);
    }
}
