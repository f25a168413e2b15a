package dev.onceward.runtime.tokens;

import java.net.URI;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.io.Resource;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtClaimNames;
import org.springframework.security.oauth2.jwt.JwtClaimValidator;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.JwtTypeValidator;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/**
 * Whose tokens we accept, under the names that Spring Boot gives these settings.
 *
 * @param issuerUri The issuer that a token must name. If no other key source is set, its metadata names one.
 * @param audiences The audiences, of which a token must name one.
 * @param jwkSetUri Where the issuer publishes its keys.
 * @param publicKeyLocation A PEM file with the issuer's one RSA key.
 */
@ConfigurationProperties(IssuerSettings.PREFIX)
public record IssuerSettings(
        @DefaultValue("") String issuerUri,
        @DefaultValue List<String> audiences,
        @Nullable URI jwkSetUri,
        @Nullable Resource publicKeyLocation) {

    public static final String PREFIX = "spring.security.oauth2.resourceserver.jwt";

    public IssuerSettings {
        Assert.hasText(issuerUri, "Set " + PREFIX + ".issuer-uri: no token is accepted without an issuer");
        Assert.isTrue(
                !audiences.isEmpty() && audiences.stream().allMatch(StringUtils::hasText),
                "Set " + PREFIX + ".audiences: without one, a token meant for any other service would pass");
        Assert.isTrue(
                publicKeyLocation != null
                        || (jwkSetUri == null ? issuerUri : jwkSetUri.toString()).matches("https?://.+"),
                "Set " + PREFIX + ".jwk-set-uri to an HTTP or HTTPS address: tokens need a key source");
    }

    /** All that a token is checked for besides its signature. */
    public OAuth2TokenValidator<Jwt> validator() {
        var types = new JwtTypeValidator("JWT", "at+jwt", "application/at+jwt");
        types.setAllowEmpty(true);
        return new DelegatingOAuth2TokenValidator<>(
                types,
                new JwtTimestampValidator(),
                new JwtClaimValidator<Instant>(JwtClaimNames.EXP, expiry -> expiry.isAfter(Instant.now())),
                new JwtIssuerValidator(issuerUri),
                new JwtClaimValidator<List<String>>(
                        JwtClaimNames.AUD, named -> !Collections.disjoint(named, audiences)));
    }
}
