package dev.onceward.console.access;

import dev.onceward.schema.json.StrictJson;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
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
 * @param scopeClaims The claims that hold rights, each as a list or as text with spaces between them.
 * @param subjectClaims The claims that may hold the subject. The first that is present counts.
 * @param nameClaim The claim with a readable name, which the audit records beside the subject.
 * @param sessionLifetime How long a sign-in lasts, however busy it is. Rights are read again at the next one.
 */
@ConfigurationProperties(prefix = "onceward.console", ignoreUnknownFields = false)
record AccessSettings(
        @DefaultValue("tenant_id") String tenantClaim,
        @DefaultValue({"scope", "scp"}) List<String> scopeClaims,
        @DefaultValue({"sub", "client_id"}) List<String> subjectClaims,
        @DefaultValue("preferred_username") String nameClaim,
        @DefaultValue("8h") Duration sessionLifetime) {

    private static final String OPERATE = "onceward.operate";
    private static final String ADMIN = "onceward.admin";

    AccessSettings {
        Assert.hasText(tenantClaim, "onceward.console.tenant-claim must name a claim");
        Assert.notEmpty(scopeClaims, "onceward.console.scope-claims must name a claim");
        Assert.notEmpty(subjectClaims, "onceward.console.subject-claims must name a claim");
        Assert.isTrue(sessionLifetime.toSeconds() > 0, "onceward.console.session-lifetime must be at least 1s");
    }

    Optional<Operator> operatorOf(@Nullable Authentication authentication) {
        if (authentication == null || !(authentication.getPrincipal() instanceof ClaimAccessor token)) {
            return Optional.empty();
        }
        List<String> rights = scopeClaims.stream()
                .map(token.getClaims()::get)
                .flatMap(claim -> claim instanceof Collection<?> list ? list.stream() : Stream.ofNullable(claim))
                .flatMap(scopes -> Arrays.stream(scopes.toString().split(" ")))
                .toList();
        return name(token)
                .flatMap(name -> rights.contains(ADMIN)
                        ? Optional.of(new Operator(name, null))
                        : text(token, tenantClaim)
                                .filter(tenant -> rights.contains(OPERATE))
                                .map(tenant -> new Operator(name, tenant)));
    }

    String whatIsNeeded() {
        return "The console needs a subject and, in the claim %s, either %s, or %s together with the claim %s."
                .formatted(String.join(" or ", scopeClaims), ADMIN, OPERATE, tenantClaim);
    }

    // People can often choose their readable name, so it never stands alone.
    private Optional<String> name(ClaimAccessor token) {
        return subjectClaims.stream()
                .flatMap(claim -> text(token, claim).stream())
                .findFirst()
                .map(subject -> text(token, nameClaim)
                        .filter(name -> !name.equals(subject))
                        .map(name -> name + " (" + subject + ")")
                        .orElse(subject));
    }

    // A number too large for a long has been rounded, and might name another tenant.
    private static Optional<String> text(ClaimAccessor token, String claim) {
        return Optional.ofNullable(token.getClaims().get(claim))
                .filter(value -> value instanceof String || value instanceof Long || value instanceof Integer)
                .map(Object::toString)
                .filter(text -> !text.isBlank() && StrictJson.isStorable(text));
    }
}
