package dev.onceward.api.caller;

import dev.onceward.api.http.Refusal;
import dev.onceward.handler.Caller;
import dev.onceward.runtime.tokens.TokenClaims;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;

/**
 * Where a token names its caller, and which scopes it must grant.
 *
 * @param tenantClaim The claim that holds the tenant.
 * @param fixedTenant The tenant of every caller, for an installation whose tokens name none.
 * @param subjectClaims The claims that may hold the subject. The first that is present counts.
 * @param scopeClaims The claims that hold scopes, each as a list or as text with spaces between them.
 * @param requiredScope A scope that every caller needs.
 * @param requiredScopes For a command type's name, a further scope that its commands need.
 */
@ConfigurationProperties(prefix = "onceward.caller", ignoreUnknownFields = false)
public record ClaimSettings(
        @DefaultValue("tenant_id") String tenantClaim,
        @Nullable String fixedTenant,
        @DefaultValue({"sub", "client_id"}) List<String> subjectClaims,
        @DefaultValue({"scope", "scp"}) List<String> scopeClaims,
        @Nullable String requiredScope,
        @DefaultValue Map<String, String> requiredScopes) {

    public ClaimSettings {
        Assert.hasText(tenantClaim, "onceward.caller.tenant-claim must name a claim");
        Assert.isTrue(
                fixedTenant == null || TokenClaims.isName(fixedTenant),
                "onceward.caller.fixed-tenant must hold 1 to 255 characters");
        Assert.notEmpty(subjectClaims, "onceward.caller.subject-claims must name a claim");
        Assert.isTrue(
                Stream.concat(Stream.ofNullable(requiredScope), requiredScopes.values().stream())
                        .allMatch(scope -> scope.matches("\\S+")),
                "onceward.caller.required-scope and required-scopes each take one scope");
    }

    Identity identityIn(JsonNode token) {
        var claims = new TokenClaims(token);
        String tenant = fixedTenant != null ? fixedTenant : name(claims, tenantClaim);
        return new Identity(
                new Caller(tenant, name(claims, claims.firstOf(subjectClaims))), claims.scopes(scopeClaims));
    }

    private static String name(TokenClaims claims, String claim) {
        return claims.name(claim)
                .orElseThrow(() ->
                        Refusal.forbidden("The token's " + claim + " must be 1 to 255 characters of valid text."));
    }
}
