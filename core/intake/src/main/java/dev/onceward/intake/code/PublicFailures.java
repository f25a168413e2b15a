package dev.onceward.intake.code;

import dev.onceward.handler.RetryLaterException;
import dev.onceward.intake.Unavailability;
import dev.onceward.intake.validation.InvalidPayloadException;
import dev.onceward.runtime.json.InvalidBodyException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Turns the intake's failures into the exceptions that {@code Commands} promises. */
final class PublicFailures {
    private PublicFailures() {}

    static <T> T from(Supplier<T> call) {
        try {
            return call.get();
        } catch (RuntimeException e) {
            throw of(e);
        }
    }

    static RuntimeException of(Throwable failure) {
        if (failure instanceof CompletionException && failure.getCause() != null) {
            return of(failure.getCause());
        }
        if (failure instanceof InvalidPayloadException invalid) {
            return new PayloadViolations(
                    invalid.inspection().errors(), invalid.inspection().violations());
        }
        if (failure instanceof InvalidBodyException invalid) {
            return new PayloadViolations(List.of(invalid.error()), Set.of());
        }
        return Unavailability.reasonFor(failure)
                .<RuntimeException>map(why -> new RetryLaterException(why, failure))
                .orElseGet(() ->
                        failure instanceof RuntimeException unchecked ? unchecked : new CompletionException(failure));
    }
}
