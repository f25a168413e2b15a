package dev.onceward.console.access;

import static java.util.Objects.requireNonNull;

import dev.onceward.runtime.tokens.IssuerSettings;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import org.springframework.core.io.Resource;
import org.springframework.security.converter.RsaKeyConverters;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.oauth2.jwt.SupplierJwtDecoder;

/** Boot's own decoder would pass a token for any audience, and takes no key file beside an issuer. */
final class BearerTokens {
    private BearerTokens() {}

    static JwtDecoder decoder(IssuerSettings issuer) throws IOException {
        Resource keyFile = issuer.publicKeyLocation();
        if (keyFile != null) {
            try (InputStream pem = keyFile.getInputStream()) {
                var key = requireNonNull(RsaKeyConverters.x509().convert(pem));
                return validating(NimbusJwtDecoder.withPublicKey(key).build(), issuer);
            }
        }
        URI keySet = issuer.jwkSetUri();
        // At the first token, so that the console starts while the key source is down.
        return new SupplierJwtDecoder(() -> validating(
                (keySet == null
                                ? NimbusJwtDecoder.withIssuerLocation(issuer.issuerUri())
                                : NimbusJwtDecoder.withJwkSetUri(keySet.toString())
                                        .discoverJwsAlgorithms())
                        .build(),
                issuer));
    }

    private static JwtDecoder validating(NimbusJwtDecoder decoder, IssuerSettings issuer) {
        decoder.setJwtValidator(issuer.validator());
        return decoder;
    }
}
