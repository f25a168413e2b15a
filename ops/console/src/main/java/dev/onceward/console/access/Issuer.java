package dev.onceward.console.access;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.io.Resource;
import org.springframework.security.converter.RsaKeyConverters;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.jwt.JwtClaimNames;
import org.springframework.security.oauth2.jwt.JwtClaimValidator;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.JwtTypeValidator;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.oauth2.jwt.SupplierJwtDecoder;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/**
 * Whose bearer tokens we accept. Boot's own decoder would pass a token for any audience, and takes no key file beside
 * an issuer.
 *
 * @param issuerUri The issuer that a token must name. If no other key source is set, its metadata names one.
 * @param audiences The audiences, of which a token must name one.
 * @param jwkSetUri Where the issuer publishes its keys.
 * @param publicKeyLocation A PEM file with the issuer's one RSA key.
 */
@ConfigurationProperties(Issuer.PREFIX)
record Issuer(
        @DefaultValue("") String issuerUri,
        @DefaultValue List<String> audiences,
        @Nullable String jwkSetUri,
        @Nullable Resource publicKeyLocation) {

    static final String PREFIX = "spring.security.oauth2.resourceserver.jwt";

    Issuer {
        Assert.hasText(issuerUri, "Set " + PREFIX + ".issuer-uri: the JSON API accepts no token without an issuer");
        Assert.isTrue(
                !audiences.isEmpty() && audiences.stream().allMatch(StringUtils::hasText),
                "Set " + PREFIX + ".audiences: without one, a token meant for any other service would pass");
    }

    JwtDecoder decoder() throws IOException {
        if (publicKeyLocation != null) {
            try (InputStream pem = publicKeyLocation.getInputStream()) {
                var key = Objects.requireNonNull(RsaKeyConverters.x509().convert(pem));
                return validating(NimbusJwtDecoder.withPublicKey(key).build());
            }
        }
        // At the first token, so that the console starts while the key source is down.
        return new SupplierJwtDecoder(() -> validating((jwkSetUri == null
                        ? NimbusJwtDecoder.withIssuerLocation(issuerUri)
                        : NimbusJwtDecoder.withJwkSetUri(jwkSetUri).discoverJwsAlgorithms())
                .build()));
    }

    private JwtDecoder validating(NimbusJwtDecoder decoder) {
        var types = new JwtTypeValidator("JWT", "at+jwt", "application/at+jwt");
        types.setAllowEmpty(true);
        decoder.setJwtValidator(new DelegatingOAuth2TokenValidator<>(
                types,
                new JwtTimestampValidator(),
                new JwtClaimValidator<Instant>(JwtClaimNames.EXP, expiry -> expiry.isAfter(Instant.now())),
                new JwtIssuerValidator(issuerUri),
                new JwtClaimValidator<List<String>>(
                        JwtClaimNames.AUD, named -> !Collections.disjoint(named, audiences))));
        return decoder;
    }
}
