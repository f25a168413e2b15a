package dev.onceward.handler;

import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.jspecify.annotations.Nullable;

/**
 * Text that is present, not blank and at most {@link #max} characters long. Unlike {@code @Size} it counts code
 * points, as PostgreSQL does, and unlike {@code @NotBlank} it knows no-break spaces.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.TYPE_USE})
@Constraint(validatedBy = Text.Check.class)
public @interface Text {

    int max() default 128;

    String message() default "must hold 1 to {max} characters and not be blank";

    Class<?>[] groups() default {};

    Class<? extends Payload>[] payload() default {};

    /** Public only so that Bean Validation can make one. */
    final class Check implements ConstraintValidator<Text, String> {
        private int max;

        @Override
        public void initialize(Text text) {
            max = text.max();
        }

        @Override
        public boolean isValid(@Nullable String value, ConstraintValidatorContext context) {
            return value != null
                    && value.codePointCount(0, value.length()) <= max
                    && !value.chars().allMatch(c -> Character.isWhitespace(c) || Character.isSpaceChar(c));
        }
    }
}
