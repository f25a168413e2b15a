package dev.onceward.dev.insurer;

/** What the simulated insurer does with a request. */
public enum Mischief {
    NONE(true),
    /** Answers 422, or 402 for a payment. */
    REFUSE(false),
    /** Answers 503. */
    FAIL(false),
    /** Closes the connection after longer than any caller waits. */
    HANG(false),
    /** Closes the connection. */
    DROP_REQUEST(false),
    ACT_AND_FAIL(true),
    ACT_AND_DROP_REPLY(true),
    /** Also, for a few seconds look-ups say that it is still working. */
    ACT_SLOWLY_AND_DROP_REPLY(true),
    /** Also, for a few seconds look-ups say that it never got the request. */
    ACT_AND_LAG_ON_LOOK_UPS(true);

    private final boolean acts;

    Mischief(boolean acts) {
        this.acts = acts;
    }

    boolean acts() {
        return acts;
    }
}
