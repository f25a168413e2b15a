package dev.onceward.bench.direct;

import static java.util.Objects.requireNonNull;

import dev.onceward.api.ApiAutoConfiguration;
import dev.onceward.api.ApiService;
import dev.onceward.api.caller.Callers;
import dev.onceward.api.caller.ClaimSettings;
import dev.onceward.api.caller.IssuerSettings;
import dev.onceward.api.caller.SigningKeys;
import dev.onceward.api.inspection.Inspector;
import dev.onceward.handler.Migrations;
import dev.onceward.kafka.KafkaClientsAutoConfiguration;
import dev.onceward.schema.Services;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.coyote.AbstractProtocol;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/** Direct, behind the API's own token check, key reader, validation, fingerprint and Tomcat settings. */
@EnableAutoConfiguration(exclude = {ApiAutoConfiguration.class, KafkaClientsAutoConfiguration.class})
@EnableConfigurationProperties({IssuerSettings.class, ClaimSettings.class})
public final class DirectService {
    private final AtomicReference<AbstractProtocol<?>> tomcat = new AtomicReference<>();

    DirectService() {}

    public static void main(String[] arguments) throws IOException {
        System.setProperty("management.endpoint.health.group.readiness.include", "readinessState");
        // Each request's thread holds a connection, so the number of threads sets how much of this is used.
        System.setProperty("spring.datasource.hikari.maximum-pool-size", "64");
        Services.run(DirectService.class, ApiService.class, arguments);
    }

    @Bean
    Migrations directMigrations() {
        return new Migrations("direct", "classpath:dev/onceward/bench/direct");
    }

    @Bean
    TomcatConnectorCustomizer rememberTomcat() {
        return connector -> tomcat.compareAndSet(null, (AbstractProtocol<?>) connector.getProtocolHandler());
    }

    @Bean
    FilterRegistrationBean<DirectFront> directFront(
            IssuerSettings issuer,
            ClaimSettings claims,
            AutowireCapableBeanFactory beans,
            JdbcClient jdbc,
            TransactionTemplate transactions) {
        var front = new FilterRegistrationBean<>(new DirectFront(
                new Callers(issuer, new SigningKeys(issuer), claims),
                new Inspector(beans),
                new DirectOrders(jdbc, transactions),
                size -> requireNonNull(tomcat.get()).setMaxThreads(size)));
        front.setOrder(Ordered.HIGHEST_PRECEDENCE);
        return front;
    }
}
