package dev.onceward.console.access;

import dev.onceward.runtime.json.Json;
import dev.onceward.runtime.tokens.TokenClaims;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.security.core.Authentication;
import org.springframework.security.oauth2.core.ClaimAccessor;
import org.springframework.util.Assert;

/**
 * Where an ID token or a bearer token names an operator and their rights.
 *
 * @param tenantClaim The claim that holds an operator's tenant.
 * @param fixedTenant The tenant of every operator, for an installation whose tokens name none.
 * @param roleClaims The claims that list the roles which the provider has assigned, each a name or a path with dots.
 * @param subjectClaims The claims that may hold the subject. The first that is present counts.
 * @param nameClaim The claim with a readable name, which the audit records beside the subject.
 * @param sessionLifetime How long a sign-in lasts, however busy it is. Rights are read again at the next one.
 */
@ConfigurationProperties(prefix = "onceward.console", ignoreUnknownFields = false)
record AccessSettings(
        @DefaultValue("tenant_id") String tenantClaim,
        @Nullable String fixedTenant,
        @DefaultValue("roles") List<String> roleClaims,
        @DefaultValue({"sub", "client_id"}) List<String> subjectClaims,
        @DefaultValue("preferred_username") String nameClaim,
        @DefaultValue("8h") Duration sessionLifetime) {

    private static final String OPERATE = "onceward.operate";
    private static final String ADMIN = "onceward.admin";

    AccessSettings {
        Assert.hasText(tenantClaim, "onceward.console.tenant-claim must name a claim");
        Assert.isTrue(
                fixedTenant == null || TokenClaims.isName(fixedTenant),
                "onceward.console.fixed-tenant must hold 1 to 255 characters");
        Assert.notEmpty(roleClaims, "onceward.console.role-claims must name a claim");
        Assert.notEmpty(subjectClaims, "onceward.console.subject-claims must name a claim");
        Assert.isTrue(sessionLifetime.toSeconds() > 0, "onceward.console.session-lifetime must be at least 1s");
    }

    Optional<Operator> operatorOf(@Nullable Authentication authentication) {
        if (authentication == null || !(authentication.getPrincipal() instanceof ClaimAccessor token)) {
            return Optional.empty();
        }
        var claims = new TokenClaims(Json.MAPPER.valueToTree(token.getClaims()));
        Set<String> rights = claims.roles(roleClaims);
        return name(claims)
                .flatMap(name -> rights.contains(ADMIN)
                        ? Optional.of(new Operator(name, null))
                        : Optional.ofNullable(fixedTenant)
                                .or(() -> claims.name(tenantClaim))
                                .filter(tenant -> rights.contains(OPERATE))
                                .map(tenant -> new Operator(name, tenant)));
    }

    String whatIsNeeded() {
        return "The console needs a subject and, in the claim %s, either %s, or %s%s."
                .formatted(
                        String.join(" or ", roleClaims),
                        ADMIN,
                        OPERATE,
                        fixedTenant == null ? " together with the claim " + tenantClaim : "");
    }

    // The subject is always included, because users can often choose their own display name.
    private Optional<String> name(TokenClaims claims) {
        return claims.name(claims.firstOf(subjectClaims))
                .filter(subject -> !subject.isBlank())
                .map(subject -> claims.name(nameClaim)
                        .filter(name -> !name.isBlank() && !name.equals(subject))
                        .map(name -> name + " (" + subject + ")")
                        .orElse(subject));
    }
}
