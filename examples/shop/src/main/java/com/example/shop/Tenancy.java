package com.example.shop;

import dev.onceward.handler.CallerContext;
import java.util.List;
import java.util.Optional;
import org.hibernate.cfg.MultiTenancySettings;
import org.hibernate.context.spi.CurrentTenantIdentifierResolver;
import org.springframework.boot.hibernate.autoconfigure.HibernatePropertiesCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.domain.AuditorAware;
import org.springframework.data.jpa.repository.config.EnableJpaAuditing;
import org.springframework.security.concurrent.DelegatingSecurityContextRunnable;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.server.resource.authentication.JwtAuthenticationToken;

/** Hibernate takes the tenant, and auditing takes the user, from the token of whoever is signed in. */
@Configuration
@EnableJpaAuditing
class Tenancy {
    // Hibernate wants a tenant for every session, also at the start and for a webhook. This one owns no rows.
    private static final String NO_TENANT = "";

    @Bean
    HibernatePropertiesCustomizer tenantResolver() {
        var resolver = new CurrentTenantIdentifierResolver<String>() {
            @Override
            public String resolveCurrentTenantIdentifier() {
                return token().map(token -> token.getClaimAsString("tenant_id")).orElse(NO_TENANT);
            }

            @Override
            public boolean validateExistingCurrentSessions() {
                return true;
            }
        };
        return settings -> settings.put(MultiTenancySettings.MULTI_TENANT_IDENTIFIER_RESOLVER, resolver);
    }

    @Bean
    AuditorAware<String> auditor() {
        return () -> token().map(Jwt::getSubject);
    }

    /** Signs the command's caller in on the handler's thread, with no roles. */
    @Bean
    CallerContext callerContext() {
        return (caller, work) -> {
            Jwt token = Jwt.withTokenValue("command")
                    .header("alg", "none")
                    .claim("tenant_id", caller.tenant())
                    .subject(caller.subject())
                    .build();
            var signedIn = new SecurityContextImpl(new JwtAuthenticationToken(token, List.of()));
            new DelegatingSecurityContextRunnable(work, signedIn).run();
        };
    }

    private static Optional<Jwt> token() {
        return SecurityContextHolder.getContext().getAuthentication() instanceof JwtAuthenticationToken signedIn
                ? Optional.of(signedIn.getToken())
                : Optional.empty();
    }
}
