package dev.onceward.handler;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * What an external service offers to a caller who has lost its reply. State only what its documentation promises.
 *
 * @param answer the class of what it answers when it has acted
 * @param deduplication how long after a reference's first call it takes a repeat for that call
 * @param canBeAsked whether it tells what became of a reference
 * @param settlingTime how long a request can be on its way, or at the provider, without a look-up showing it
 */
public record Provider<A>(
        Class<A> answer,
        Duration deduplication,
        boolean canBeAsked,
        @Nullable Duration settlingTime) {

    public Provider {
        Assert.isTrue(
                settlingTime == null || (canBeAsked && !settlingTime.isNegative()),
                "A settling time is not negative, and is for a provider that can be asked");
    }

    /** One that can do nothing about it. A call that is in doubt waits for an operator. */
    public static <A> Provider<A> answering(Class<A> answer) {
        return new Provider<>(answer, Duration.ZERO, false, null);
    }

    /** A call that is in doubt is sent again, while this window is open. */
    public Provider<A> deduplicatingFor(Duration window) {
        return new Provider<>(answer, window, canBeAsked, settlingTime);
    }

    /** A call that is in doubt is looked up. If it was never received, an operator decides whether to send it again. */
    public Provider<A> withLookUps() {
        return new Provider<>(answer, deduplication, true, settlingTime);
    }

    /**
     * As {@link #withLookUps}, but a call is sent again if it was still not received this long after its lease ended.
     * That assumes that neither this process, nor the network, nor the provider ever pauses for longer.
     */
    public Provider<A> settlingWithin(Duration time) {
        return new Provider<>(answer, deduplication, true, time);
    }
}
