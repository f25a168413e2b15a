package dev.onceward.bench.baseline;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import dev.dbos.transact.DBOS;
import dev.onceward.api.ApiAutoConfiguration;
import dev.onceward.api.ApiService;
import dev.onceward.api.ControllersAutoConfiguration;
import dev.onceward.api.ServiceTuning;
import dev.onceward.api.caller.ClaimSettings;
import dev.onceward.api.caller.JwtAuthenticator;
import dev.onceward.engine.EngineAutoConfiguration;
import dev.onceward.handler.Migrations;
import dev.onceward.intake.config.IntakeAutoConfiguration;
import dev.onceward.intake.validation.PayloadValidator;
import dev.onceward.kafka.KafkaClientsAutoConfiguration;
import dev.onceward.kafka.RecoveryAutoConfiguration;
import dev.onceward.orders.CreateOrderHandler;
import dev.onceward.processor.ProcessorAutoConfiguration;
import dev.onceward.runtime.service.ServiceLauncher;
import dev.onceward.runtime.tokens.IssuerSettings;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.apache.coyote.AbstractProtocol;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/** One baseline as a process, with the API's own defaults and Tomcat tuning. */
@EnableAutoConfiguration(
        exclude = {
            ApiAutoConfiguration.class,
            ControllersAutoConfiguration.class,
            IntakeAutoConfiguration.class,
            EngineAutoConfiguration.class,
            ProcessorAutoConfiguration.class,
            KafkaClientsAutoConfiguration.class,
            RecoveryAutoConfiguration.class
        })
@EnableConfigurationProperties({IssuerSettings.class, ClaimSettings.class})
@Import(ServiceTuning.class)
public final class BaselineService {
    private final AtomicReference<AbstractProtocol<?>> tomcat = new AtomicReference<>();

    BaselineService() {}

    public static void main(String[] arguments) throws IOException {
        System.setProperty("management.endpoint.health.group.readiness.include", "readinessState");
        System.setProperty("logging.config", "classpath:dev/onceward/embedded/broker-logging.xml");
        // As Onceward does: a plan made while a table was empty would otherwise keep scanning it.
        System.setProperty("spring.datasource.hikari.connection-init-sql", "set enable_seqscan = off");
        ServiceLauncher.run(BaselineService.class, ApiService.class, arguments);
    }

    @Bean
    Migrations baselineMigrations() {
        return new Migrations("baseline", "classpath:dev/onceward/bench/baseline");
    }

    @Bean
    TomcatConnectorCustomizer rememberTomcat() {
        return connector -> tomcat.compareAndSet(null, (AbstractProtocol<?>) connector.getProtocolHandler());
    }

    @Bean
    OrderStore store(Environment settings, DataSource dataSource, JdbcClient jdbc, TransactionTemplate transactions) {
        return switch (settings.getRequiredProperty(Baseline.SETTING, Baseline.class)) {
            case DIRECT -> new DirectOrders(jdbc, transactions, new CreateOrderHandler(jdbc));
            case TEXTBOOK ->
                new TextbookOrders(jdbc, transactions, settings.getRequiredProperty("spring.kafka.bootstrap-servers"));
            case DBOS -> new DbosOrders(dataSource, new CreateOrderHandler(jdbc));
            case FLOOR -> new NoStore();
        };
    }

    @Bean
    FilterRegistrationBean<BaselineFront> front(
            IssuerSettings issuer,
            ClaimSettings claims,
            AutowireCapableBeanFactory beans,
            OrderStore store,
            HikariDataSource pool) {
        var front = new FilterRegistrationBean<>(
                new BaselineFront(new JwtAuthenticator(issuer, claims), new PayloadValidator(beans), store, size -> {
                    // Each request's thread holds a connection, so none ever waits for one.
                    requireNonNull(tomcat.get()).setMaxThreads(size);
                    resize(pool, store.runAtOnce(size));
                }));
        front.setOrder(Ordered.HIGHEST_PRECEDENCE);
        return front;
    }

    private static void resize(HikariDataSource pool, int connections) {
        boolean shrinks = connections < pool.getMaximumPoolSize();
        pool.setMaximumPoolSize(connections);
        pool.setMinimumIdle(connections);
        if (shrinks) {
            pool.getHikariPoolMXBean().softEvictConnections();
        }
    }
}
