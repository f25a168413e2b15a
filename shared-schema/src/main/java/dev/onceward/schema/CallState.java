package dev.onceward.schema;

import dev.onceward.handler.Provider;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where a claimed external command stands, and what follows from that.
 *
 * @param inDoubtFor the time since the first call that may have left, if there was one
 * @param sinceCallEnded the time since the last call's lease ended
 * @param lapses how many of its workers never came back, if the last one did not
 */
public record CallState(
        State state,
        boolean prepared,
        boolean resendAllowed,
        @Nullable Duration inDoubtFor,
        Duration sinceCallEnded,
        int lapses,
        @Nullable Decision decision,
        boolean isProvidersDecision) {

    public enum Step {
        SETTLE,
        CALL,
        LOOK_UP,
        WAIT_FOR_OPERATOR
    }

    public Step next(Provider<?> provider, Duration lease, int maxLapses) {
        if (decision != null) {
            return Step.SETTLE;
        }
        if (inDoubtFor == null || resendAllowed) {
            return Step.CALL;
        }
        if (lapses >= maxLapses) {
            return Step.WAIT_FOR_OPERATOR; // The call itself may be what ends the process.
        }
        // All of the new call's lease must lie inside the window.
        if (inDoubtFor.plus(lease).compareTo(provider.deduplication()) <= 0) {
            return Step.CALL;
        }
        return provider.canBeAsked() ? Step.LOOK_UP : Step.WAIT_FOR_OPERATOR;
    }

    public boolean isInDoubt() {
        return inDoubtFor != null;
    }

    /** Whether a look-up that starts now, and finds nothing, shows that nothing will come. */
    public boolean isPastSettlingTime(Provider<?> provider) {
        Duration settlingTime = provider.settlingTime();
        return settlingTime != null && sinceCallEnded.compareTo(settlingTime) >= 0;
    }
}
