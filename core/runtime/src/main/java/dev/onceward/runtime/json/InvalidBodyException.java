package dev.onceward.runtime.json;

/** A body that is not one well-formed JSON object. */
public final class InvalidBodyException extends RuntimeException {
    private final transient BodyError error;

    public InvalidBodyException(String pointer, String detail) {
        super(detail, null, false, false);
        error = new BodyError(pointer, detail);
    }

    public BodyError error() {
        return error;
    }
}
