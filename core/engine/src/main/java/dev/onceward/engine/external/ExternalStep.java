package dev.onceward.engine.external;

import static java.util.Objects.requireNonNull;

import dev.onceward.engine.dispatch.RetryScheduler;
import dev.onceward.engine.transaction.CallerBoundary;
import dev.onceward.engine.transaction.Claimed;
import dev.onceward.engine.transaction.CommandTransaction;
import dev.onceward.engine.transaction.CommandTransaction.Next;
import dev.onceward.engine.transaction.HandlerContext;
import dev.onceward.engine.transaction.Policy;
import dev.onceward.engine.transaction.TransactionFailure;
import dev.onceward.engine.transaction.TypeMeters;
import dev.onceward.handler.Caller;
import dev.onceward.handler.Command;
import dev.onceward.handler.ExternalHandler;
import dev.onceward.handler.Outcome;
import dev.onceward.runtime.failures.Failures;
import dev.onceward.schema.CallNotice;
import dev.onceward.schema.CallState;
import dev.onceward.schema.CallState.Step;
import dev.onceward.schema.Decision;
import dev.onceward.schema.Ending;
import dev.onceward.schema.State;
import dev.onceward.schema.store.LeaseStore;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** One transaction of an external command: it settles, or prepares and takes a lease, or hands over to an operator. */
public final class ExternalStep<P, A, R> {
    private final ExternalHandler<P, A, R> handler;
    private final Policy policy;
    private final TypeMeters meters;
    private final CommandTransaction<P> transaction;
    private final HandlerContext context;
    private final CallerBoundary boundary;
    private final LeaseStore leases;
    private final CallResultRecorder results;
    private final RetryScheduler retries;

    public ExternalStep(
            ExternalHandler<P, A, R> handler,
            Policy policy,
            TypeMeters meters,
            CommandTransaction<P> transaction,
            HandlerContext context,
            CallerBoundary boundary,
            LeaseStore leases,
            CallResultRecorder results,
            RetryScheduler retries) {
        this.handler = handler;
        this.policy = policy;
        this.meters = meters;
        this.transaction = transaction;
        this.context = context;
        this.boundary = boundary;
        this.leases = leases;
        this.results = results;
        this.retries = retries;
    }

    /** Returns a lease if it took one, and only once its commit has been acknowledged. A failure goes on the record. */
    Optional<Lease<P>> advance(UUID id) {
        UUID[] ids = {id};
        Optional<Map<UUID, Caller>> callers = boundary.callers(ids);
        if (callers.filter(Map::isEmpty).isPresent()) {
            return Optional.empty(); // It has ended.
        }
        Caller caller = callers.map(known -> known.get(id)).orElse(null);
        var taken = new AtomicReference<@Nullable Lease<P>>();
        try {
            retries.leaveUnreadable(transaction
                    .run(ids, caller, (claimed, undone) -> decide(claimed, undone, taken::set))
                    .claimed());
            return Optional.ofNullable(taken.get());
        } catch (TransactionFailure failure) {
            // The commit may have gone through unacknowledged. We know that no call followed, so nobody need doubt it.
            Optional.ofNullable(taken.get())
                    .ifPresent(lease -> results.neverLeft(lease, Failures.forRecord(failure.reason())));
            retries.afterFailure(id, failure, policy, meters);
            return Optional.empty();
        }
    }

    private Next decide(Claimed<P> claimed, Map<UUID, Ending> refusal, Consumer<Lease<P>> taken) {
        Command<P> command = claimed.commands().get(0);
        CallState call = leases.read(command.id());
        Step step = call.next(handler.provider(), leaseLength(), policy.attempts());
        if (step == Step.SETTLE) {
            Ending ending = context.run("settle", handler.type(), claimed, () -> settle(command, call));
            return Next.end(Map.of(command.id(), ending), call.state());
        }
        if (call.state() == State.CALLING) {
            meters.entered(State.AWAITING_VERIFICATION); // Its lease has run out.
        }
        if (step == Step.WAIT_FOR_OPERATOR) {
            requireApplied(leases.waitForOperator(command.id()));
            return Next.GO_ON;
        }
        if (step == Step.CALL && !call.prepared()) {
            if (!refusal.isEmpty() && !call.isInDoubt()) {
                return Next.end(refusal, call.state());
            }
            Optional<Ending> rejection = context.run("prepare", handler.type(), claimed, () -> prepare(command, call));
            if (rejection.isPresent()) {
                return Next.undoAndRepeat(Map.of(command.id(), rejection.get()));
            }
        }
        taken.accept(takeLease(claimed, step, call));
        return Next.GO_ON;
    }

    private Lease<P> takeLease(Claimed<P> claimed, Step step, CallState before) {
        UUID id = claimed.commands().get(0).id();
        UUID token = UUID.randomUUID();
        long takenAt = System.nanoTime();
        CallNotice call =
                step == Step.CALL ? leases.takeForCall(id, token, leaseLength()).orElse(null) : null;
        requireApplied(step == Step.CALL ? call != null : leases.takeForLookUp(id, token, leaseLength()));
        return new Lease<>(token, claimed, call, before, takenAt);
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

    private Duration leaseLength() {
        return policy.timeLimit().plus(Lease.LEEWAY);
    }

    private static void requireApplied(boolean applied) {
        Assert.state(applied, "A claimed command changed its state");
    }
}
