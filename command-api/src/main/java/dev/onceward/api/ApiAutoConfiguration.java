package dev.onceward.api;

import dev.onceward.api.caller.Authenticator;
import dev.onceward.api.caller.CallerSupport;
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
import dev.onceward.api.http.HeapBudget;
import dev.onceward.api.openapi.OpenApiDocument;
import dev.onceward.api.openapi.OpenApiPages;
import dev.onceward.handler.CommandHandler;
import dev.onceward.handler.CommandType;
import dev.onceward.intake.Intake;
import dev.onceward.intake.records.DatabaseRecords;
import dev.onceward.intake.records.RecordLoader;
import dev.onceward.intake.records.RecordSource;
import dev.onceward.intake.records.TenantQuota;
import dev.onceward.intake.records.Waiters;
import dev.onceward.intake.validation.PayloadValidator;
import dev.onceward.kafka.Publisher;
import dev.onceward.kafka.PublishingQueue;
import dev.onceward.runtime.tokens.IssuerSettings;
import dev.onceward.runtime.tracing.Traces;
import dev.onceward.schema.RetentionSettings;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.BacklogStore;
import dev.onceward.schema.store.InterventionStore;
import dev.onceward.schema.store.RecordStore;
import dev.onceward.schema.store.SubmissionStore;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;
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
@EnableConfigurationProperties({
    ApiSettings.Limits.class,
    ApiSettings.Origins.class,
    ApiSettings.OpenApi.class,
    ClaimSettings.class
})
public class ApiAutoConfiguration {

    // Boot's default for spring.security.filter.order.
    private static final int SECURITY_ORDER = -100;

    @Bean
    Authenticator oncewardAuthenticator(
            BeanFactory beans, Environment environment, ClaimSettings claims, ObjectProvider<CallerResolver> resolver) {
        if (!hasSpringSecurity(beans)) {
            return new JwtAuthenticator(
                    Binder.get(environment).bindOrCreate(IssuerSettings.PREFIX, IssuerSettings.class), claims);
        }
        return new SpringSecurityAuthenticator(
                beans.getBeanProvider(SecurityContextHolderStrategy.class)
                        .getIfAvailable(SecurityContextHolder::getContextHolderStrategy),
                claims,
                resolver.getIfAvailable(() -> authentication -> null)::resolve);
    }

    @Bean
    HealthIndicator oncewardSigningKeysHealthIndicator(Authenticator authenticator) {
        return () -> (authenticator.isReady() ? Health.up() : Health.down()).build();
    }

    @Bean
    CallerSupport oncewardCallerSupport(Authenticator authenticator) {
        return new CallerSupport(authenticator);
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
    PublishingQueue oncewardPublishingQueue(Publisher publisher) {
        return new PublishingQueue(publisher);
    }

    @Bean
    RecordLoader oncewardRecordLoader(Database database) {
        return new RecordLoader(new RecordStore(database));
    }

    @Bean
    Waiters oncewardWaiters(RecordLoader records, Database database, ApiSettings.Limits limits, MeterRegistry meters) {
        return new Waiters(records, database.dataSource(), limits.maxWaiters(), meters);
    }

    @Bean
    TenantQuota oncewardTenantQuota(Database database, ApiSettings.Limits limits) {
        return new TenantQuota(
                new BacklogStore(database),
                new BacklogStore.Usage(limits.backlog(), limits.backlogSize().toBytes()));
    }

    @Bean
    DatabaseRecords oncewardDatabaseRecords(
            Database database, RecordLoader loader, TenantQuota quota, Waiters waiters, PublishingQueue publishing) {
        return new DatabaseRecords(
                new SubmissionStore(database), loader, quota, waiters, publishing::offer, HeapBudget.bodyBytes());
    }

    @Bean
    Intake oncewardIntake(AutowireCapableBeanFactory beans, RecordLoader loader, RecordSource records) {
        return new Intake(new PayloadValidator(beans), loader, records);
    }

    @Bean
    Answers oncewardAnswers(RetentionSettings retention) {
        return new Answers(retention.results());
    }

    @Bean
    StatusEndpoints oncewardStatusEndpoints(
            Database database,
            RecordLoader records,
            Intake intake,
            Answers answers,
            TypeScopes scopes,
            MeterRegistry meters) {
        return new StatusEndpoints(
                new RecordStore(database), new InterventionStore(database), records, intake, answers, scopes, meters);
    }

    @Bean
    Routes oncewardRoutes(
            ServedTypes types,
            StatusEndpoints status,
            TypeScopes scopes,
            Intake intake,
            Answers answers,
            Traces traces,
            MeterRegistry meters) {
        return new Routes(
                types.all(), type -> new SubmitEndpoint(type, scopes, intake, answers, traces, meters), status);
    }

    @Bean
    PathCheck oncewardPathCheck(Routes routes, ObjectProvider<RequestMappingHandlerMapping> mappings) {
        return new PathCheck(routes, mappings);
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
    CommandFilter oncewardCommandFilter(
            Routes routes, Authenticator authenticator, ApiSettings.Limits limits, MeterRegistry meters) {
        return new CommandFilter(
                routes, authenticator, new Capacity(limits.maxRequests(), HeapBudget.bodyBytes()), meters);
    }

    @Bean
    static DelegatingFilterProxyRegistrationBean oncewardCommandFilterRegistration(
            BeanFactory beans, Environment environment) {
        return registration("oncewardCommandFilter", firstBehindSecurity(beans, environment) + 1);
    }

    @Bean
    OuterFilter oncewardOuterFilter(Routes routes, ApiSettings.Origins origins) {
        return new OuterFilter(routes, new Cors(origins.allowedOrigins()));
    }

    @Bean
    static DelegatingFilterProxyRegistrationBean oncewardOuterFilterRegistration() {
        return registration("oncewardOuterFilter", Ordered.HIGHEST_PRECEDENCE);
    }

    private static boolean hasSpringSecurity(BeanFactory beans) {
        return beans.containsBean(AbstractSecurityWebApplicationInitializer.DEFAULT_FILTER_NAME);
    }

    // The application's rules guard our paths too. Its other filters would only cost time.
    private static int firstBehindSecurity(BeanFactory beans, Environment environment) {
        return 1
                + (hasSpringSecurity(beans)
                        ? environment.getProperty("spring.security.filter.order", Integer.class, SECURITY_ORDER)
                        : Ordered.HIGHEST_PRECEDENCE);
    }

    // Registered by bean name: the web server creates its filters before JPA is ready, which a handler may need.
    private static DelegatingFilterProxyRegistrationBean registration(String filter, int order) {
        var registration = new DelegatingFilterProxyRegistrationBean(filter);
        registration.setOrder(order);
        return registration;
    }
}
