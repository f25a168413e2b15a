package dev.onceward.api;

import static java.util.Objects.requireNonNull;

import dev.onceward.api.caller.Authenticator;
import dev.onceward.api.endpoints.Answers;
import dev.onceward.api.http.Refusals;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.security.web.context.RequestAttributeSecurityContextRepository;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.HandlerMethodReturnValueHandler;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.servlet.mvc.method.annotation.ResponseEntityReturnValueHandler;

/** Lets the application's own controllers take a {@code Caller} and a key, and return a {@link CommandResponse}. */
@AutoConfiguration
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
public class ControllersAutoConfiguration {
    // Our beans are asked for late, as Spring MVC is set up before the application's handlers are.
    @Bean
    WebMvcConfigurer oncewardControllerSupport(BeanFactory beans) {
        var responses = new CommandResponseHandler(
                late(beans, Answers.class),
                SingletonSupplier.of(() -> entityWriter(beans)),
                keepingAuthentication(beans));
        return new WebMvcConfigurer() {
            @Override
            public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
                resolvers.add(new CommandArguments(late(beans, Authenticator.class)));
            }

            @Override
            public void addReturnValueHandlers(List<HandlerMethodReturnValueHandler> handlers) {
                handlers.add(responses);
            }
        };
    }

    @Bean
    HandlerExceptionResolver oncewardFirstExceptionResolver(Refusals refusals) {
        return new CommandExceptionResolver(true, refusals);
    }

    @Bean
    HandlerExceptionResolver oncewardLastExceptionResolver(Refusals refusals) {
        return new CommandExceptionResolver(false, refusals);
    }

    private static <T> Supplier<T> late(BeanFactory beans, Class<T> type) {
        return SingletonSupplier.of(() -> beans.getBean(type));
    }

    // What writes a ResponseEntity, with the application's converters and advice.
    private static HandlerMethodReturnValueHandler entityWriter(BeanFactory beans) {
        return requireNonNull(beans.getBean("requestMappingHandlerAdapter", RequestMappingHandlerAdapter.class)
                        .getReturnValueHandlers())
                .stream()
                .filter(ResponseEntityReturnValueHandler.class::isInstance)
                .findFirst()
                .orElseThrow();
    }

    // Spring Security checks the second dispatch of a request too. Its own filters keep the authentication for that,
    // but a filter of the application's often does not, and its caller would get 403 for a command that has succeeded.
    private static BiConsumer<HttpServletRequest, HttpServletResponse> keepingAuthentication(BeanFactory beans) {
        if (!ApiAutoConfiguration.hasSpringSecurity(beans)) {
            return (request, response) -> {};
        }
        SecurityContextHolderStrategy contexts = ApiAutoConfiguration.securityContexts(beans);
        var attribute = new RequestAttributeSecurityContextRepository();
        return (request, response) -> attribute.saveContext(contexts.getContext(), request, response);
    }
}
