package dev.onceward.schema.store;

import static dev.onceward.schema.State.AWAITING_VERIFICATION;
import static dev.onceward.schema.State.PENDING;

import dev.onceward.schema.State;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Where exactly an unfinished command stands. Callers see only its {@link State}. */
public enum SubState {
    /** It waits for its first attempt. */
    QUEUED(PENDING, "decided_by is null and not prepared and last_error is null"),
    /** It has failed, and runs again by itself. */
    BACKING_OFF(PENDING, "decided_by is null and not prepared"),
    /** It holds what {@code prepare} reserved, and no call has left. */
    PREPARED(PENDING, "decided_by is null"),
    /** The provider's outcome is stored, and waits to be settled. */
    PROVIDER_ANSWERED(PENDING, "decided_by = 'provider'"),
    /** An operator's verdict is stored, and waits to be settled. */
    VERDICT_GIVEN(PENDING, "decided_by = 'operator' and in_doubt_since is not null"),
    /** It was cancelled or rejected after {@code prepare}, and waits to be settled. */
    WITHDRAWN(PENDING, "true"),

    /** Its first call has a lease. */
    CALLING(State.CALLING, "true"),

    /** It is in doubt, and the lease of a call has not run out. */
    CALL_MAY_BE_RUNNING(AWAITING_VERIFICATION, "call_ends_at > now()"),
    /** It is in doubt, and only an operator can go on. */
    NEEDS_VERDICT(AWAITING_VERIFICATION, "run_at is null"),
    /** It is in doubt, and an operator or a look-up has allowed one more call. */
    RESEND_PLANNED(AWAITING_VERIFICATION, "resend_allowed"),
    /** It is in doubt, and will be looked up, or sent to a provider that deduplicates. */
    VERIFYING(AWAITING_VERIFICATION, "true"),

    /** It has used up its attempts, or was restored from the topic. */
    PARKED(State.PARKED, "decided_by is null and not prepared"),
    /** The same, and it holds what {@code prepare} reserved. */
    PARKED_PREPARED(State.PARKED, "decided_by is null"),
    /** The provider has acted, and that cannot be settled. */
    PARKED_SUCCESS(State.PARKED, "decided_by = 'provider' and decision_state = 'succeeded'"),
    /** The provider has refused, and that cannot be settled. */
    PARKED_REFUSAL(State.PARKED, "decided_by = 'provider'"),
    /** An operator's verdict cannot be settled. */
    PARKED_VERDICT(State.PARKED, "decided_by = 'operator' and in_doubt_since is not null"),
    /** A cancellation or a rejection cannot be settled. */
    PARKED_WITHDRAWAL(State.PARKED, "true");

    private final State state;
    private final String condition;

    /** @param condition tells it from the later ones of its state */
    SubState(State state, String condition) {
        this.state = state;
        this.condition = condition;
    }

    /** An SQL expression for the name of a row's sub-state, or null if the row is absent. */
    public static String sqlFor(String unfinishedRow) {
        return Arrays.stream(values())
                .map(one -> "when %s.state = '%s' and %s then '%s'"
                        .formatted(unfinishedRow, one.state.word(), one.condition, one))
                .collect(Collectors.joining(" ", "case ", " end"));
    }

    public State state() {
        return state;
    }
}
