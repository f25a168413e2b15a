package dev.onceward.intake.validation;

import dev.onceward.intake.validation.PayloadValidator.Inspection;

/** A body that does not fit its payload class. Nothing was stored. */
public final class InvalidPayloadException extends RuntimeException {
    private final transient Inspection<?> inspection;

    public InvalidPayloadException(Inspection<?> inspection) {
        super(null, null, false, false);
        this.inspection = inspection;
    }

    public Inspection<?> inspection() {
        return inspection;
    }
}
