package dev.onceward.api.caller;

import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.io.Resource;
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

    static final String PREFIX = "spring.security.oauth2.resourceserver.jwt";

    public IssuerSettings {
        Assert.hasText(issuerUri, "Set " + PREFIX + ".issuer-uri: the API accepts no token without an issuer");
        Assert.isTrue(
                !audiences.isEmpty() && audiences.stream().allMatch(StringUtils::hasText),
                "Set " + PREFIX + ".audiences: without one, a token meant for any other service would pass");
        Assert.isTrue(
                publicKeyLocation != null
                        || (jwkSetUri == null ? issuerUri : jwkSetUri.toString()).matches("https?://.+"),
                "Set " + PREFIX + ".jwk-set-uri to an HTTP or HTTPS address: the API needs a key source");
    }
}
