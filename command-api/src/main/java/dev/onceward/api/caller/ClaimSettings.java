package dev.onceward.api.caller;

import dev.onceward.api.http.Refusal;
import dev.onceward.handler.Caller;
import dev.onceward.schema.json.StrictJson;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;

/**
 * Where a token names its caller.
 *
 * @param tenantClaim The claim that holds the tenant.
 * @param fixedTenant The tenant of every caller, for an installation whose tokens name none.
 * @param subjectClaims The claims that may hold the subject. The first that is present counts.
 * @param scopeClaims The claims that hold scopes, each as a list or as text with spaces between them.
 */
@ConfigurationProperties(prefix = "onceward.caller", ignoreUnknownFields = false)
public record ClaimSettings(
        @DefaultValue("tenant_id") String tenantClaim,
        @Nullable String fixedTenant,
        @DefaultValue({"sub", "client_id"}) List<String> subjectClaims,
        @DefaultValue({"scope", "scp"}) List<String> scopeClaims) {

    private static final int MAX_NAME_LENGTH = 255;

    public ClaimSettings {
        Assert.hasText(tenantClaim, "onceward.caller.tenant-claim must name a claim");
        Assert.isTrue(
                fixedTenant == null || isName(fixedTenant),
                "onceward.caller.fixed-tenant must hold 1 to 255 characters");
        Assert.notEmpty(subjectClaims, "onceward.caller.subject-claims must name a claim");
    }

    Identity identityIn(JsonNode claims) {
        String subjectClaim =
                subjectClaims.stream().filter(claims::hasNonNull).findFirst().orElse(subjectClaims.get(0));
        String tenant = fixedTenant != null ? fixedTenant : name(claims, tenantClaim);
        Set<String> scopes = scopeClaims.stream()
                .map(claims::path)
                .flatMap(claim -> claim.isArray() ? claim.valueStream() : Stream.of(claim))
                .filter(JsonNode::isString)
                .flatMap(scope -> Arrays.stream(scope.stringValue().split(" ")))
                .collect(Collectors.toUnmodifiableSet());
        return new Identity(new Caller(tenant, name(claims, subjectClaim)), scopes);
    }

    private static String name(JsonNode claims, String claim) {
        JsonNode value = claims.path(claim);
        String name = value.isString() || value.isIntegralNumber() ? value.asString() : "";
        if (!isName(name)) {
            throw Refusal.forbidden("The token's " + claim + " must be 1 to 255 characters of valid text.");
        }
        return name;
    }

    private static boolean isName(String text) {
        return !text.isEmpty()
                && text.codePointCount(0, text.length()) <= MAX_NAME_LENGTH
                && StrictJson.isStorable(text);
    }
}
