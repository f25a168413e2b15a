package dev.onceward.client;

/** The API refused a request in a way that no retry would mend. That request changed nothing. */
public final class RefusedException extends RuntimeException {
    private final int status;
    private final String code;
    private final String problem;

    RefusedException(int status, String code, String detail, String problem) {
        super(status + " " + code + ": " + detail);
        this.status = status;
        this.code = code;
        this.problem = problem;
    }

    public int status() {
        return status;
    }

    /** Such as {@code body-invalid}, {@code key-reused}, {@code command-not-found} or {@code too-late}. */
    public String code() {
        return code;
    }

    /** The whole answer, with its {@code errors}. */
    public String problem() {
        return problem;
    }
}
