package dev.onceward.api;

import static java.util.Objects.requireNonNullElse;

import dev.onceward.api.caller.CallerSupport;
import dev.onceward.api.caller.Callers;
import dev.onceward.api.caller.ClaimSettings;
import dev.onceward.api.caller.SigningKeys;
import dev.onceward.api.endpoints.Answers;
import dev.onceward.api.endpoints.Front;
import dev.onceward.api.endpoints.Routes;
import dev.onceward.api.endpoints.StatusEndpoints;
import dev.onceward.api.endpoints.SubmitEndpoint;
import dev.onceward.api.http.Capacity;
import dev.onceward.api.http.Cors;
import dev.onceward.api.http.HeapBudget;
import dev.onceward.api.inspection.Inspector;
import dev.onceward.api.intake.Backlog;
import dev.onceward.api.intake.Intake;
import dev.onceward.api.openapi.OpenApiDocument;
import dev.onceward.api.openapi.OpenApiPages;
import dev.onceward.api.records.Records;
import dev.onceward.api.shield.Shield;
import dev.onceward.api.waiting.Waiters;
import dev.onceward.handler.CommandHandler;
import dev.onceward.handler.CommandType;
import dev.onceward.kafka.Publisher;
import dev.onceward.schema.RetentionSettings;
import dev.onceward.schema.Submissions;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.observing.Traces;
import dev.onceward.schema.tokens.IssuerSettings;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.web.servlet.DelegatingFilterProxyRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Serves every command type of the application, and {@code /commands}. It leaves all other paths alone. */
@AutoConfiguration
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@EnableConfigurationProperties({
    ApiSettings.Limits.class,
    ApiSettings.Origins.class,
    ApiSettings.OpenApi.class,
    ClaimSettings.class,
    IssuerSettings.class
})
public class ApiAutoConfiguration {

    @Bean
    SigningKeys oncewardSigningKeys(IssuerSettings issuer) {
        return new SigningKeys(issuer);
    }

    @Bean
    HealthIndicator oncewardSigningKeysHealthIndicator(SigningKeys keys) {
        return () -> (keys.areAvailable() ? Health.up() : Health.down()).build();
    }

    @Bean
    Callers oncewardCallers(IssuerSettings issuer, SigningKeys keys, ClaimSettings claims) {
        return new Callers(issuer, keys, claims);
    }

    @Bean
    CallerSupport oncewardCallerSupport(Callers callers) {
        return new CallerSupport(callers);
    }

    @Bean
    Inspector oncewardInspector(AutowireCapableBeanFactory beans) {
        return new Inspector(beans);
    }

    @Bean
    Records oncewardRecords(Database database) {
        return new Records(database);
    }

    @Bean
    Waiters oncewardWaiters(Records records, Database database, MeterRegistry meters) {
        return new Waiters(records, database.dataSource(), meters);
    }

    @Bean
    Backlog oncewardBacklog(Database database, ApiSettings.Limits limits) {
        return new Backlog(database, limits.backlog(), limits.backlogSize().toBytes());
    }

    @Bean
    Intake oncewardIntake(Database database, Records records, Backlog backlog, Publisher publisher) {
        return new Intake(new Submissions(database), records, backlog, publisher);
    }

    @Bean
    Answers oncewardAnswers(RetentionSettings retention) {
        return new Answers(retention.results());
    }

    @Bean
    StatusEndpoints oncewardStatusEndpoints(
            Database database, Records records, Waiters waiters, Answers answers, Shield shield, MeterRegistry meters) {
        return new StatusEndpoints(database, records, waiters, answers, shield, meters);
    }

    @Bean
    SubmitEndpoint.Parts oncewardSubmitting(
            Inspector inspector, Shield shield, Intake intake, Waiters waiters, Answers answers, Traces traces) {
        return new SubmitEndpoint.Parts(inspector, shield, intake, waiters, answers, traces);
    }

    @Bean
    Routes oncewardRoutes(
            ObjectProvider<CommandType<?, ?>> declared,
            ObjectProvider<CommandHandler<?, ?>> handlers,
            StatusEndpoints status,
            SubmitEndpoint.Parts submitting,
            MeterRegistry meters) {
        return new Routes(
                Stream.concat(declared.stream(), handlers.stream().map(CommandHandler::type))
                        .toList(),
                type -> new SubmitEndpoint(type, submitting, meters),
                status);
    }

    @Bean
    PathCheck oncewardPathCheck(Routes routes, ObjectProvider<RequestMappingHandlerMapping> mappings) {
        return new PathCheck(routes, mappings);
    }

    @Bean
    @ConditionalOnBooleanProperty("onceward.openapi.enabled")
    OpenApiPages oncewardOpenApi(Routes routes, Environment environment) throws IOException {
        return new OpenApiPages(
                OpenApiDocument.of(routes.types(), environment.getProperty("server.servlet.context-path", "")));
    }

    @Bean
    @ConditionalOnBooleanProperty("onceward.openapi.enabled")
    static DelegatingFilterProxyRegistrationBean oncewardOpenApiRegistration() {
        return registration("oncewardOpenApi", Ordered.HIGHEST_PRECEDENCE);
    }

    @Bean
    Front oncewardFront(
            Routes routes,
            Callers callers,
            ApiSettings.Origins origins,
            ApiSettings.Limits limits,
            MeterRegistry meters) {
        int requests = requireNonNullElse(limits.requests(), HeapBudget.requests());
        var capacity = new Capacity(
                requests, requireNonNullElse(limits.waiters(), requests - requests / 10), HeapBudget.bodyBytes());
        return new Front(routes, callers, new Cors(origins.allowedOrigins()), capacity, meters);
    }

    // Before the application's filters: its security never sees our paths, so we need not open or change it.
    @Bean
    static DelegatingFilterProxyRegistrationBean oncewardFrontRegistration() {
        return registration("oncewardFront", Ordered.HIGHEST_PRECEDENCE + 1);
    }

    // By name, as the web server makes its filters early, when the JPA that a handler may need is not there yet.
    private static DelegatingFilterProxyRegistrationBean registration(String filter, int order) {
        var registration = new DelegatingFilterProxyRegistrationBean(filter);
        registration.setOrder(order);
        return registration;
    }
}
