package dev.onceward.intake.code;

import dev.onceward.runtime.json.BodyError;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ConstraintViolationException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** An invalid payload from code, with the errors that a route would have answered. */
public final class PayloadViolations extends ConstraintViolationException {
    private final transient List<BodyError> errors;

    PayloadViolations(List<BodyError> errors, Set<? extends ConstraintViolation<?>> violations) {
        super(
                errors.stream()
                        .map(error ->
                                (error.pointer().isEmpty() ? "The payload" : error.pointer()) + " " + error.detail())
                        .collect(Collectors.joining(", ")),
                violations);
        this.errors = errors;
    }

    public List<BodyError> errors() {
        return errors;
    }
}
