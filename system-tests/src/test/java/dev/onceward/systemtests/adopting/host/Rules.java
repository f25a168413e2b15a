package dev.onceward.systemtests.adopting.host;

import dev.onceward.handler.CommandType;
import dev.onceward.systemtests.pack.Probe;
import jakarta.servlet.DispatcherType;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.web.SecurityFilterChain;

/** The application's own security: bearer tokens, passwords, and rules for some of the commands' paths. */
class Rules {
    @Bean
    SecurityFilterChain ownChain(HttpSecurity http) {
        return http.authorizeHttpRequests(requests -> requests.dispatcherTypeMatchers(DispatcherType.ERROR)
                        .permitAll()
                        .requestMatchers("/refunds")
                        .hasAuthority("SCOPE_admin")
                        .requestMatchers("/closed", "/commands/*/cancel")
                        .denyAll()
                        .requestMatchers("/open")
                        .permitAll()
                        .anyRequest()
                        .authenticated())
                .oauth2ResourceServer(server -> server.jwt(Customizer.withDefaults()))
                .httpBasic(Customizer.withDefaults())
                .csrf(AbstractHttpConfigurer::disable)
                .build();
    }

    @Bean
    UserDetailsService users() {
        return name -> User.withUsername(name).password("{noop}secret").build();
    }

    @Bean
    CommandType<Probe, Probe> refunds() {
        return type("refunds");
    }

    @Bean
    CommandType<Probe, Probe> closed() {
        return type("closed");
    }

    @Bean
    CommandType<Probe, Probe> open() {
        return type("open");
    }

    private static CommandType<Probe, Probe> type(String name) {
        return CommandType.of(name, "/" + name, Probe.class, Probe.class);
    }
}
