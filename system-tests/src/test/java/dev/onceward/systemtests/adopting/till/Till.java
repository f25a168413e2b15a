package dev.onceward.systemtests.adopting.till;

import dev.onceward.api.CallerResolver;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.Launch;
import dev.onceward.handler.Caller;
import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Outcome;
import dev.onceward.orders.OrdersAutoConfiguration;
import dev.onceward.systemtests.adopting.host.Host;
import dev.onceward.systemtests.pack.ProbePack;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.UUID;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.AnonymousAuthenticationFilter;
import org.springframework.web.filter.OncePerRequestFilter;

/** An application that submits from its own controllers, with JPA, open-in-view, and a sign-in filter of its own. */
@SpringBootConfiguration
@EnableAutoConfiguration(exclude = {ProbePack.class, OrdersAutoConfiguration.class})
@Import({TillController.class, TillController.CatchAll.class})
public class Till {
    public static final Caller ALICE = new Caller("till", "alice");

    private static final String[] SETTINGS = {
        "logging.level.root=warn",
        "spring.jackson.property-naming-strategy=SNAKE_CASE",
        // So that nothing commits by accident.
        "spring.datasource.hikari.auto-commit=false",
        "spring.datasource.hikari.maximum-pool-size=8",
        "server.tomcat.threads.max=12",
        "onceward.handlers.concurrency=2"
    };

    @Entity(name = "SaleRow")
    @Table(name = "note")
    public static class SaleRow {
        @Id
        UUID id;

        String text;
    }

    record SaleHandler(CommandType<Sale, Sale.Sold> type, EntityManager entities) implements Handler<Sale, Sale.Sold> {
        @Override
        public Outcome<Sale.Sold> handle(Command<Sale> command) {
            var row = new SaleRow();
            row.id = command.id();
            row.text = command.payload().saleText();
            entities.persist(row);
            return row.text.equals("too much")
                    ? Outcome.rejected("over-refund", "More than is left.")
                            .withStatus(409)
                            .with("refundable", 120)
                    : Outcome.succeeded(new Sale.Sold(row.id, row.text));
        }
    }

    @Bean
    SaleHandler sales(EntityManager entities) {
        return new SaleHandler(Sale.TYPE, entities);
    }

    @Bean
    SaleHandler routedSales(EntityManager entities) {
        return new SaleHandler(Sale.ROUTED, entities);
    }

    // The token is the user's name. As most hand-written filters do, it sets the authentication for this dispatch only.
    @Bean
    SecurityFilterChain chain(HttpSecurity http) {
        var byHeader = new OncePerRequestFilter() {
            @Override
            protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
                    throws ServletException, IOException {
                String header = request.getHeader("Authorization");
                if (header != null) {
                    String user = header.substring("Bearer ".length());
                    SecurityContextHolder.getContext()
                            .setAuthentication(UsernamePasswordAuthenticationToken.authenticated(user, "", List.of()));
                }
                chain.doFilter(request, response);
            }
        };
        return http.authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .addFilterBefore(byHeader, AnonymousAuthenticationFilter.class)
                .csrf(AbstractHttpConfigurer::disable)
                .build();
    }

    @Bean
    CallerResolver callers() {
        return authentication -> new Caller(ALICE.tenant(), authentication.getName());
    }

    public static void main(String[] arguments) {
        new SpringApplicationBuilder(Till.class).properties(SETTINGS).run(arguments);
    }

    /** Starts it in this JVM, with no issuer. */
    public static ConfigurableApplicationContext start(Launch launch) {
        return new SpringApplicationBuilder(Till.class)
                .initializers(context -> context.getEnvironment()
                        .getPropertySources()
                        .addFirst(new SystemEnvironmentPropertySource(
                                "site-systemEnvironment", new HashMap<>(launch.environment()))))
                .properties(SETTINGS)
                .properties(new HashMap<String, Object>(launch.settings()))
                .properties("server.address=127.0.0.1", "server.port=0")
                .run();
    }

    public static ApiClient client(ApplicationContext till) {
        return Host.client(till).with("Authorization", "Bearer " + ALICE.subject());
    }
}
