package dev.onceward.handler;

/** Where a command stands, as a {@link Ticket} tells it. */
public enum CommandState {
    /** It waits for its first attempt, or for another. */
    PENDING,
    /** Its provider is being called. */
    CALLING,
    /** Its provider may or may not have acted. */
    AWAITING_VERIFICATION,
    /** It waits for an operator. */
    PARKED,
    SUCCEEDED,
    REJECTED;

    public boolean isFinal() {
        return this == SUCCEEDED || this == REJECTED;
    }
}
