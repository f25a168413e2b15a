package dev.onceward.api;

import dev.onceward.api.caller.Authenticator;
import dev.onceward.api.caller.ClaimSettings;
import dev.onceward.api.caller.JwtAuthenticator;
import dev.onceward.api.caller.SpringSecurityAuthenticator;
import dev.onceward.api.caller.TypeScopes;
import dev.onceward.api.endpoints.Answers;
import dev.onceward.api.endpoints.CommandFilter;
import dev.onceward.api.endpoints.OuterFilter;
import dev.onceward.api.endpoints.Routes;
import dev.onceward.api.endpoints.StatusEndpoints;
import dev.onceward.api.endpoints.SubmitEndpoint;
import dev.onceward.api.http.Capacity;
import dev.onceward.api.http.Cors;
import dev.onceward.api.http.Refusal;
import dev.onceward.api.http.Refusals;
import dev.onceward.api.openapi.OpenApiDocument;
import dev.onceward.api.openapi.OpenApiPages;
import dev.onceward.handler.CommandHandler;
import dev.onceward.handler.CommandType;
import dev.onceward.intake.Canceller;
import dev.onceward.intake.Intake;
import dev.onceward.intake.config.LimitSettings;
import dev.onceward.intake.records.RecordLoader;
import dev.onceward.intake.records.SlowStatements;
import dev.onceward.runtime.http.HeapBudget;
import dev.onceward.runtime.tokens.IssuerSettings;
import dev.onceward.runtime.tracing.Traces;
import dev.onceward.schema.RetentionSettings;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.RecordStore;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.web.servlet.DelegatingFilterProxyRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.security.web.context.AbstractSecurityWebApplicationInitializer;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Serves every command type of the application, and {@code /commands}. It leaves all other paths alone. */
@AutoConfiguration
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@EnableConfigurationProperties({ApiSettings.Origins.class, ApiSettings.OpenApi.class, ClaimSettings.class})
public class ApiAutoConfiguration {

    // Boot's default for spring.security.filter.order.
    private static final int SECURITY_ORDER = -100;

    @Bean
    Authenticator oncewardAuthenticator(
            BeanFactory beans,
            Environment environment,
            ClaimSettings claims,
            ObjectProvider<CallerResolver> resolver,
            ObjectProvider<ServedTypes> types) {
        if (!hasSpringSecurity(beans)) {
            if (!environment.containsProperty(IssuerSettings.PREFIX + ".issuer-uri")
                    && types.getObject().all().stream().allMatch(type -> type.path() == null)) {
                return request -> {
                    throw Refusal.unauthenticated("This application accepts no tokens, as it has no issuer set.");
                };
            }
            return new JwtAuthenticator(
                    Binder.get(environment).bindOrCreate(IssuerSettings.PREFIX, IssuerSettings.class), claims);
        }
        return new SpringSecurityAuthenticator(
                securityContexts(beans), claims, resolver.getIfAvailable(() -> authentication -> null)::resolve);
    }

    @Bean
    HealthIndicator oncewardSigningKeysHealthIndicator(Authenticator authenticator) {
        return () -> (authenticator.isReady() ? Health.up() : Health.down()).build();
    }

    /** The types of the application's handlers, and those that are beans themselves. */
    record ServedTypes(List<CommandType<?, ?>> all) {}

    @Bean
    ServedTypes oncewardTypes(
            ObjectProvider<CommandType<?, ?>> declared, ObjectProvider<CommandHandler<?, ?>> handlers) {
        return new ServedTypes(
                Stream.concat(declared.stream(), handlers.stream().map(CommandHandler::type))
                        .toList());
    }

    @Bean
    TypeScopes oncewardTypeScopes(ServedTypes types, ClaimSettings claims) {
        return new TypeScopes(types.all(), claims);
    }

    @Bean
    Answers oncewardAnswers(RetentionSettings retention) {
        return new Answers(retention.results());
    }

    @Bean
    StatusEndpoints oncewardStatusEndpoints(
            Database database,
            RecordLoader records,
            SlowStatements slow,
            Intake intake,
            Canceller canceller,
            Answers answers,
            TypeScopes scopes) {
        return new StatusEndpoints(new RecordStore(database), records, slow, intake, canceller, answers, scopes);
    }

    @Bean
    Routes oncewardRoutes(
            ServedTypes types,
            StatusEndpoints status,
            TypeScopes scopes,
            Intake intake,
            Answers answers,
            Traces traces) {
        types.all().forEach(intake::expect);
        return new Routes(types.all(), type -> new SubmitEndpoint(type, scopes, intake, answers, traces), status);
    }

    @Bean
    PathCheck oncewardPathCheck(Routes routes, ObjectProvider<RequestMappingHandlerMapping> mappings) {
        return new PathCheck(routes, mappings);
    }

    @Bean
    OuterFilter oncewardOuterFilter(Routes routes, ApiSettings.Origins origins) {
        return new OuterFilter(routes, new Cors(origins.allowedOrigins()));
    }

    // Filters of the same order run as they are declared here.
    @Bean
    static DelegatingFilterProxyRegistrationBean oncewardOuterFilterRegistration() {
        return registration("oncewardOuterFilter", Ordered.HIGHEST_PRECEDENCE);
    }

    @Bean
    @ConditionalOnBooleanProperty("onceward.openapi.enabled")
    OpenApiPages oncewardOpenApi(Routes routes, TypeScopes scopes, ClaimSettings claims, Environment environment)
            throws IOException {
        return new OpenApiPages(OpenApiDocument.of(
                routes.types(),
                type -> Stream.concat(Stream.ofNullable(claims.requiredScope()), scopes.of(type).stream())
                        .toList(),
                environment.getProperty("server.servlet.context-path", "")));
    }

    @Bean
    @ConditionalOnBooleanProperty("onceward.openapi.enabled")
    static DelegatingFilterProxyRegistrationBean oncewardOpenApiRegistration(
            BeanFactory beans, Environment environment) {
        return registration("oncewardOpenApi", firstBehindSecurity(beans, environment));
    }

    @Bean
    Refusals oncewardRefusals(MeterRegistry meters) {
        return new Refusals(meters);
    }

    @Bean
    CommandFilter oncewardCommandFilter(
            Routes routes, Authenticator authenticator, LimitSettings limits, Refusals refusals) {
        return new CommandFilter(
                routes, authenticator, new Capacity(limits.maxRequests(), HeapBudget.bodyBytes()), refusals);
    }

    @Bean
    static DelegatingFilterProxyRegistrationBean oncewardCommandFilterRegistration(
            BeanFactory beans, Environment environment) {
        return registration("oncewardCommandFilter", firstBehindSecurity(beans, environment));
    }

    static SecurityContextHolderStrategy securityContexts(BeanFactory beans) {
        return beans.getBeanProvider(SecurityContextHolderStrategy.class)
                .getIfAvailable(SecurityContextHolder::getContextHolderStrategy);
    }

    static boolean hasSpringSecurity(BeanFactory beans) {
        return beans.containsBean(AbstractSecurityWebApplicationInitializer.DEFAULT_FILTER_NAME);
    }

    // The application's rules guard our paths too. Its other filters would only cost time: Boot's observation of
    // requests alone takes about a twentieth of the API's.
    private static int firstBehindSecurity(BeanFactory beans, Environment environment) {
        return hasSpringSecurity(beans)
                ? environment.getProperty("spring.security.filter.order", Integer.class, SECURITY_ORDER) + 1
                : Ordered.HIGHEST_PRECEDENCE;
    }

    // Registered by bean name: the web server creates its filters before JPA is ready, which a handler may need.
    private static DelegatingFilterProxyRegistrationBean registration(String filter, int order) {
        var registration = new DelegatingFilterProxyRegistrationBean(filter);
        registration.setOrder(order);
        return registration;
    }
}
