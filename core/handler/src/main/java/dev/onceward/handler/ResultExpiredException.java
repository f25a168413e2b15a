package dev.onceward.handler;

import java.util.UUID;

/** The command is final and will not run again, but its outcome has been purged. {@link Ticket#state} says how it ended. */
public final class ResultExpiredException extends RuntimeException {
    public ResultExpiredException(UUID commandId) {
        super("The command " + commandId + " is final, but its outcome is no longer kept");
    }
}
