package dev.onceward.schema.json;

/** A body that is not one well-formed JSON object. */
public final class InvalidBodyException extends RuntimeException {
    private final transient BodyError error;

    InvalidBodyException(String pointer, String detail) {
        super(detail, null, false, false);
        error = new BodyError(pointer, detail);
    }

    public BodyError error() {
        return error;
    }
}
