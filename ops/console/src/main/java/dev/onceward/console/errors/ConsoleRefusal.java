package dev.onceward.console.errors;

import static java.util.Objects.requireNonNull;

/** A request that we turn down, in words for the operator. */
public final class ConsoleRefusal extends RuntimeException {
    private final int status;

    private ConsoleRefusal(int status, String detail) {
        super(detail, null, false, false);
        this.status = status;
    }

    public static ConsoleRefusal invalid(String detail) {
        return new ConsoleRefusal(400, detail);
    }

    public static ConsoleRefusal notFound(String detail) {
        return new ConsoleRefusal(404, detail);
    }

    /** Also used for another tenant's command, so that the answer does not reveal that it exists. */
    public static ConsoleRefusal noSuchCommand() {
        return notFound("You have no command with this id. It may have been purged.");
    }

    public static ConsoleRefusal conflict(String detail) {
        return new ConsoleRefusal(409, detail);
    }

    public int status() {
        return status;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
