package dev.onceward.console.errors;

import static java.util.Objects.requireNonNull;

/** A request that we turn down, in words for the operator. */
public final class Refusal extends RuntimeException {
    private final int status;

    private Refusal(int status, String detail) {
        super(detail, null, false, false);
        this.status = status;
    }

    public static Refusal invalid(String detail) {
        return new Refusal(400, detail);
    }

    public static Refusal notFound(String detail) {
        return new Refusal(404, detail);
    }

    /** The same for another tenant's command as for one that never was. */
    public static Refusal noSuchCommand() {
        return notFound("You have no command with this id. It may have been purged.");
    }

    public static Refusal conflict(String detail) {
        return new Refusal(409, detail);
    }

    public int status() {
        return status;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
