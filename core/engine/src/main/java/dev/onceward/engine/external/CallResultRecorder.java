package dev.onceward.engine.external;

import dev.onceward.engine.transaction.Policy;
import dev.onceward.engine.transaction.RetryingDatabase;
import dev.onceward.engine.transaction.TypeMeters;
import dev.onceward.handler.Evidence;
import dev.onceward.runtime.failures.Failures;
import dev.onceward.runtime.json.StrictJson;
import dev.onceward.schema.CallNotice;
import dev.onceward.schema.Decision;
import dev.onceward.schema.State;
import dev.onceward.schema.store.EvidenceStore;
import dev.onceward.schema.store.EvidenceStore.ProviderReply;
import dev.onceward.schema.store.LeaseStore;
import dev.onceward.schema.store.LeaseStore.Release;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores what a call or a look-up found out. Each statement commits by itself, and is repeated until it has. */
public final class CallResultRecorder {
    private static final Logger log = LoggerFactory.getLogger(CallResultRecorder.class);

    private final LeaseStore leases;
    private final EvidenceStore evidence;
    private final RetryingDatabase database;
    private final Policy policy;
    private final TypeMeters meters;

    public CallResultRecorder(
            LeaseStore leases, EvidenceStore evidence, RetryingDatabase database, Policy policy, TypeMeters meters) {
        this.leases = leases;
        this.evidence = evidence;
        this.database = database;
        this.policy = policy;
        this.meters = meters;
    }

    void decided(Lease<?> lease, Decision decision, Evidence given) {
        store(new ProviderReply(lease.command().id(), lease.token(), decision, given), evidence::decide, State.PENDING);
    }

    /** The provider is not called again, and an operator supplies its answer. */
    void decidedWithoutAnswer(Lease<?> lease, Evidence given, String why) {
        String error =
                storable("The provider has acted, but its answer cannot be stored. Give it in a verdict. " + why);
        store(
                new ProviderReply(lease.command().id(), lease.token(), Decision.withoutAnswer(), given),
                reply -> evidence.decideAndPark(reply, error),
                State.PARKED);
    }

    /** The command is as it was before the lease, in doubt or not. */
    void neverLeft(Lease<?> lease, String why) {
        CallNotice call = lease.call();
        if (call != null) {
            database.untilDone(() -> leases.forget(call));
        }
        if (lease.before().isInDoubt()) {
            notReceived(lease, lease.before().resendAllowed(), why);
        } else if (release(lease, why, leases::releaseWithoutDoubt)) {
            meters.entered(State.PENDING);
        }
    }

    void notReceived(Lease<?> lease, boolean mayResend, String why) {
        leaveInDoubt(lease, why, mayResend ? leases::releaseForResend : leases::releaseInDoubt);
    }

    void unknown(Lease<?> lease, String why) {
        leaveInDoubt(lease, why, leases::releaseInDoubt);
    }

    void timedOut(Lease<?> lease) {
        leaveInDoubt(lease, "No answer within " + policy.timeLimit(), leases::releaseAfterTimeOut);
    }

    private void store(ProviderReply reply, Predicate<ProviderReply> decide, State next) {
        if (database.untilDone(() -> decide.test(reply))) {
            meters.entered(next);
        } else if (database.untilDone(() -> evidence.keepLate(reply))) {
            log.error(
                    "A late reply contradicts what was recorded for command {}; see onceward.evidence",
                    reply.commandId());
            meters.contradicted();
        }
    }

    private void leaveInDoubt(Lease<?> lease, String why, Predicate<Release> statement) {
        if (release(lease, why, statement) && !lease.before().isInDoubt()) {
            log.warn("Command {} awaits verification", lease.command().id());
            meters.entered(State.AWAITING_VERIFICATION);
        }
    }

    private boolean release(Lease<?> lease, String why, Predicate<Release> statement) {
        var release = new Release(lease.command().id(), lease.token(), storable(why), policy.backoff());
        return database.untilDone(() -> statement.test(release));
    }

    private static String storable(String error) {
        return StrictJson.storable(error, Failures.MAX_RECORDED_LENGTH);
    }
}
