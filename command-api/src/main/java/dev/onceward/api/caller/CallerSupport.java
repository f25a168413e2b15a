package dev.onceward.api.caller;

import static java.util.Objects.requireNonNull;

import dev.onceward.api.http.Refusal;
import dev.onceward.handler.Caller;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.core.Ordered;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Gives a controller method its {@link Caller}. Without a good token the method is not called, and we answer. */
public final class CallerSupport
        implements WebMvcConfigurer, HandlerMethodArgumentResolver, HandlerExceptionResolver, Ordered {
    private final Authenticator authenticator;

    public CallerSupport(Authenticator authenticator) {
        this.authenticator = authenticator;
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Caller.class;
    }

    @Override
    public Caller resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        try {
            return authenticator
                    .identify(requireNonNull(request.getNativeRequest(HttpServletRequest.class)))
                    .join()
                    .caller();
        } catch (CompletionException e) {
            throw e.getCause() instanceof Refusal refusal ? refusal : e;
        }
    }

    @Override
    public @Nullable ModelAndView resolveException(
            HttpServletRequest request, HttpServletResponse response, @Nullable Object handler, Exception failure) {
        if (!(failure instanceof Refusal refusal)) {
            return null;
        }
        try {
            refusal.answer().writeTo(response);
        } catch (IOException expected) {
            // The client has gone.
        }
        return new ModelAndView();
    }

    /** Before the application's own handlers of any exception, which would turn a 401 into a 500. */
    @Override
    public int getOrder() {
        return Ordered.HIGHEST_PRECEDENCE;
    }
}
