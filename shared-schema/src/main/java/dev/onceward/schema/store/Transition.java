package dev.onceward.schema.store;

import static dev.onceward.schema.store.SubState.BACKING_OFF;
import static dev.onceward.schema.store.SubState.CALLING;
import static dev.onceward.schema.store.SubState.CALL_MAY_BE_RUNNING;
import static dev.onceward.schema.store.SubState.NEEDS_VERDICT;
import static dev.onceward.schema.store.SubState.PARKED;
import static dev.onceward.schema.store.SubState.PARKED_PREPARED;
import static dev.onceward.schema.store.SubState.PARKED_REFUSAL;
import static dev.onceward.schema.store.SubState.PARKED_SUCCESS;
import static dev.onceward.schema.store.SubState.PARKED_VERDICT;
import static dev.onceward.schema.store.SubState.PARKED_WITHDRAWAL;
import static dev.onceward.schema.store.SubState.PREPARED;
import static dev.onceward.schema.store.SubState.PROVIDER_ANSWERED;
import static dev.onceward.schema.store.SubState.QUEUED;
import static dev.onceward.schema.store.SubState.RESEND_PLANNED;
import static dev.onceward.schema.store.SubState.VERDICT_GIVEN;
import static dev.onceward.schema.store.SubState.VERIFYING;
import static dev.onceward.schema.store.SubState.WITHDRAWN;

import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Every way in which a command leaves a {@link SubState}: from which ones, and to which. A statement takes its guard from
 * here, unless a claim or a lease's token guards it already. {@code TransitionTest} runs each from every sub-state.
 */
public enum Transition {
    /** A handler's outcome is stored, by {@link EndingStore}. */
    END(Sets.DUE, Set.of()),
    /** An attempt has failed: {@link RetryStore#fail}. */
    FAIL(Sets.DUE, Sets.union(Sets.RETRIED, Sets.SET_ASIDE)),
    /** A failure was not the command's fault: {@link RetryStore#postpone}, {@link RetryStore#leave}. */
    POSTPONE(Sets.DUE, Sets.union(Sets.RETRIED, Set.of(CALLING))),
    /** It keeps ending its process: {@link CrashStore#parkIfGuilty}. */
    PARK_POISON(Sets.DUE, Sets.SET_ASIDE),

    /** {@link LeaseStore#takeForCall}. */
    START_CALL(Sets.DUE_UNDECIDED, Set.of(CALLING, CALL_MAY_BE_RUNNING)),
    /** {@link LeaseStore#takeForLookUp}. */
    START_LOOK_UP(Sets.DUE_UNDECIDED, Set.of(VERIFYING)),
    /** The provider offers no safe way on: {@link LeaseStore#waitForOperator}. */
    WAIT_FOR_OPERATOR(Sets.DUE_UNDECIDED, Set.of(NEEDS_VERDICT)),
    /** No call has ever left: {@link LeaseStore#releaseWithoutDoubt}. */
    NEVER_LEFT(Sets.LEASED, Set.of(PREPARED)),
    /** A call or a look-up has found out nothing: {@link LeaseStore#releaseInDoubt}. */
    STAY_IN_DOUBT(Sets.LEASED, Set.of(VERIFYING)),
    /** Another call is known to be safe: {@link LeaseStore#releaseForResend}. */
    PLAN_RESEND(Sets.LEASED, Set.of(RESEND_PLANNED)),
    /** The handler has not returned in time: {@link LeaseStore#releaseAfterTimeOut}. */
    TIME_OUT(Sets.LEASED, Set.of(CALL_MAY_BE_RUNNING, VERIFYING)),
    /** A provider's outcome counts however late it comes: {@link EvidenceStore#decide}. */
    PROVIDER_DECIDES(Sets.NOT_DECIDED_BY_PROVIDER, Set.of(PROVIDER_ANSWERED, PARKED_SUCCESS)),
    /** The database has lost commits: {@link Restoration#doubtExternalCommands}. */
    DOUBT_AFTER_LOSS(Sets.NOT_DECIDED_BY_PROVIDER, Set.of(NEEDS_VERDICT)),

    /** A caller cancels, or an operator rejects. One that was not prepared ends at once. */
    WITHDRAW(Set.of(QUEUED, BACKING_OFF, PREPARED, PARKED, PARKED_PREPARED), Set.of(WITHDRAWN)),
    /** An operator gives it a fresh set of attempts. */
    RETRY(Sets.union(Sets.SET_ASIDE, Sets.PENDING_AFTER_FIRST_TRY), Sets.RETRIED),
    /** An operator says that the provider acted, or supplies the answer of one that did. */
    HAPPENED(Sets.union(Sets.OPEN_TO_VERDICT, Set.of(PARKED_SUCCESS)), Set.of(VERDICT_GIVEN, PROVIDER_ANSWERED)),
    /** An operator says that the provider did not act. */
    DID_NOT_HAPPEN(Sets.OPEN_TO_VERDICT, Set.of(VERDICT_GIVEN)),
    /** The same, and allows one more call. */
    SEND_AGAIN(Set.of(NEEDS_VERDICT, RESEND_PLANNED, VERIFYING), Set.of(RESEND_PLANNED));

    private static final class Sets {
        static final Set<SubState> TO_SETTLE = Set.of(PROVIDER_ANSWERED, VERDICT_GIVEN, WITHDRAWN);
        static final Set<SubState> PENDING_AFTER_FIRST_TRY = union(TO_SETTLE, Set.of(BACKING_OFF, PREPARED));
        static final Set<SubState> RETRIED = union(PENDING_AFTER_FIRST_TRY, Set.of(RESEND_PLANNED, VERIFYING));
        static final Set<SubState> SET_ASIDE = union(Set.of(NEEDS_VERDICT), EnumSet.range(PARKED, PARKED_WITHDRAWAL));

        // These can be claimed once their time has come. For CALLING, that is when its lease has run out.
        static final Set<SubState> DUE_UNDECIDED =
                Set.of(QUEUED, BACKING_OFF, PREPARED, CALLING, RESEND_PLANNED, VERIFYING);
        static final Set<SubState> DUE = union(DUE_UNDECIDED, TO_SETTLE);

        // These may hold the token of a worker that is still out.
        static final Set<SubState> LEASED = Set.of(CALLING, CALL_MAY_BE_RUNNING, VERIFYING, NEEDS_VERDICT);
        static final Set<SubState> OPEN_TO_VERDICT =
                Set.of(NEEDS_VERDICT, RESEND_PLANNED, VERIFYING, VERDICT_GIVEN, PARKED_VERDICT);
        static final Set<SubState> NOT_DECIDED_BY_PROVIDER =
                EnumSet.complementOf(EnumSet.of(PROVIDER_ANSWERED, PARKED_SUCCESS, PARKED_REFUSAL));

        static Set<SubState> union(Set<SubState> some, Set<SubState> others) {
            return Stream.concat(some.stream(), others.stream()).collect(Collectors.toUnmodifiableSet());
        }
    }

    @SuppressWarnings("ImmutableEnumChecker") // Set.copyOf makes both unmodifiable.
    private final Set<SubState> from;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Set<SubState> to;

    Transition(Set<SubState> from, Set<SubState> to) {
        this.from = Set.copyOf(from);
        this.to = Set.copyOf(to);
    }

    public boolean startsFrom(SubState subState) {
        return from.contains(subState);
    }

    /** The unfinished sub-states in which it can leave a command. */
    Set<SubState> targets() {
        return to;
    }

    /** An SQL condition on the row {@code unfinished}. */
    String guard() {
        return from.stream()
                .sorted()
                .map(one -> "'" + one + "'")
                .collect(Collectors.joining(", ", SubState.sqlFor("unfinished") + " in (", ")"));
    }
}
