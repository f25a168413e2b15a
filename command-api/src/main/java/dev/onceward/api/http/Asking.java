package dev.onceward.api.http;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/**
 * What an answer about a command depends on in its request.
 *
 * @param preferredWait what {@code Prefer: wait} asks for, capped
 */
public record Asking(String contextPath, @Nullable Duration preferredWait) {
    public static Asking of(HttpServletRequest request) {
        return new Asking(request.getContextPath(), Preferences.wait(Collections.list(request.getHeaders("Prefer"))));
    }

    /** How long to wait for a final answer. */
    public Duration patienceOr(Duration usual) {
        return requireNonNullElse(preferredWait, usual);
    }
}
