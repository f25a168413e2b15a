package dev.onceward.api;

import static java.util.Objects.requireNonNull;

import dev.onceward.api.caller.Authenticator;
import dev.onceward.api.http.KeyHeader;
import dev.onceward.api.http.Refusal;
import dev.onceward.handler.Caller;
import jakarta.servlet.http.HttpServletRequest;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;

/** Gives a controller method its {@link Caller} and its {@link IdempotencyKey}. Without them the method is not called. */
record CommandArguments(Supplier<Authenticator> authenticator) implements HandlerMethodArgumentResolver {
    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Caller.class || parameter.hasParameterAnnotation(IdempotencyKey.class);
    }

    @Override
    public Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest web,
            @Nullable WebDataBinderFactory binders) {
        HttpServletRequest request = requireNonNull(web.getNativeRequest(HttpServletRequest.class));
        if (parameter.getParameterType() != Caller.class) {
            return KeyHeader.of(request);
        }
        try {
            return authenticator.get().identify(request).join().caller();
        } catch (CompletionException e) {
            throw e.getCause() instanceof Refusal refusal ? refusal : e;
        }
    }
}
