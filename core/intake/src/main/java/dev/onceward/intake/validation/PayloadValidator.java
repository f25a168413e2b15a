package dev.onceward.intake.validation;

import dev.onceward.runtime.json.BodyError;
import dev.onceward.runtime.json.InvalidBodyException;
import dev.onceward.runtime.json.StrictJson;
import dev.onceward.schema.Fingerprint;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import org.hibernate.validator.HibernateValidator;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;
import org.springframework.validation.beanvalidation.SpringConstraintValidatorFactory;
import tools.jackson.databind.JsonNode;

/** Parses, fingerprints, binds and validates a body. */
public final class PayloadValidator {
    // A tree and its violations can take a thousand times the bytes of the body. So large bodies take turns, and one
    // with very many values has only its first broken rule reported.
    private static final int LARGE_BODY_BYTES = 4 * 1024;
    private static final int MAX_FULLY_REPORTED_VALUES = 5_000;

    /**
     * What was found. The payload is absent if there are errors.
     *
     * @param violations the broken constraints among the errors
     */
    public record Inspection<P>(
            Fingerprint fingerprint,
            @Nullable P payload,
            List<BodyError> errors,
            Set<ConstraintViolation<P>> violations) {}

    private final Semaphore turns = new Semaphore(Math.min(Runtime.getRuntime().availableProcessors(), 2));
    private final Validator thorough;
    private final Validator quick;

    public PayloadValidator(AutowireCapableBeanFactory beans) {
        var configuration = Validation.byProvider(HibernateValidator.class)
                .configure()
                .defaultLocale(Locale.ENGLISH)
                .constraintValidatorFactory(new SpringConstraintValidatorFactory(beans));
        thorough = configuration.buildValidatorFactory().getValidator();
        quick = configuration.failFast(true).buildValidatorFactory().getValidator();
    }

    /** Throws an {@link InvalidBodyException} if the body is not even a JSON object, and so has no fingerprint. */
    public <P> Inspection<P> inspect(byte[] body, Class<P> payloadClass) {
        if (body.length < LARGE_BODY_BYTES) {
            return examine(body, payloadClass);
        }
        turns.acquireUninterruptibly();
        try {
            return examine(body, payloadClass);
        } finally {
            turns.release();
        }
    }

    private <P> Inspection<P> examine(byte[] body, Class<P> payloadClass) {
        JsonNode tree = StrictJson.parse(body);
        boolean reportAll = countValues(tree) <= MAX_FULLY_REPORTED_VALUES;
        Binding<P> binding = Binding.of(tree, payloadClass, reportAll ? MAX_FULLY_REPORTED_VALUES : 1);
        List<BodyError> errors = new ArrayList<>(binding.errors());
        P payload = binding.payload();
        Set<ConstraintViolation<P>> violations =
                payload == null ? Set.of() : (reportAll ? thorough : quick).validate(payload);
        if (!violations.isEmpty()) {
            // A value that did not bind is missing from the payload, which is no second error.
            Set<String> unbound = errors.stream().map(BodyError::pointer).collect(Collectors.toSet());
            violations.stream()
                    .map(violation -> new BodyError(ViolationPointer.of(violation, tree), violation.getMessage()))
                    .filter(error -> !unbound.contains(error.pointer()))
                    .sorted(Comparator.comparing(BodyError::pointer))
                    .forEach(errors::add);
        }
        return new Inspection<>(Fingerprint.of(tree), errors.isEmpty() ? payload : null, errors, violations);
    }

    private static int countValues(JsonNode node) {
        int count = 1;
        for (JsonNode child : node) {
            count += countValues(child);
        }
        return count;
    }
}
