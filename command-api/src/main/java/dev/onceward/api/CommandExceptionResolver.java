package dev.onceward.api;

import dev.onceward.api.endpoints.Answers;
import dev.onceward.api.http.Answer;
import dev.onceward.api.http.Asking;
import dev.onceward.api.http.Refusal;
import dev.onceward.api.http.Refusals;
import dev.onceward.handler.KeyReusedException;
import dev.onceward.handler.RetryLaterException;
import dev.onceward.intake.KeyRules;
import dev.onceward.intake.code.PayloadViolations;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;

/**
 * Answers our exceptions in a controller as our routes would.
 *
 * @param isFirst whether it comes before the application's own handlers. There it takes only what they would get wrong:
 *     a catch-all would turn a 401, or the 409 of a {@link CommandResponse}, into a 500
 */
record CommandExceptionResolver(boolean isFirst, Refusals refusals) implements HandlerExceptionResolver, Ordered {
    // Spring MVC's own resolvers, with the application's @ExceptionHandler methods, have the order 0.
    private static final int AFTER_THE_APPLICATION = 1;

    @Override
    public @Nullable ModelAndView resolveException(
            HttpServletRequest request, HttpServletResponse response, @Nullable Object handler, Exception failure) {
        if (!isOurs(failure) || (isFirst && !isOursToAnswer(failure, handler))) {
            return null;
        }
        Answer answer = failure instanceof KeyReusedException reused
                ? Answers.about(
                        reused.commandId(),
                        Asking.of(request),
                        Refusal.keyReused().answer())
                : Refusal.answerTo(failure);
        try {
            refusals.count(answer).writeTo(response);
        } catch (IOException expected) {
            // The client has gone.
        }
        return new ModelAndView();
    }

    @Override
    public int getOrder() {
        return isFirst ? HIGHEST_PRECEDENCE : AFTER_THE_APPLICATION;
    }

    private static boolean isOurs(Exception failure) {
        return failure instanceof Refusal
                || failure instanceof KeyRules.InvalidKeyException
                || failure instanceof KeyReusedException
                || failure instanceof RetryLaterException
                || failure instanceof PayloadViolations;
    }

    private static boolean isOursToAnswer(Exception failure, @Nullable Object handler) {
        return failure instanceof Refusal
                || failure instanceof KeyRules.InvalidKeyException
                || (handler instanceof HandlerMethod method
                        && method.getMethod().getReturnType() == CommandResponse.class);
    }
}
