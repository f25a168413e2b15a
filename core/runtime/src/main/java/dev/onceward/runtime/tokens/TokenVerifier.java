package dev.onceward.runtime.tokens;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;

/** Checks bearer tokens, for the API and the console alike. Boot's own decoder would pass one for any audience. */
public final class TokenVerifier implements AutoCloseable {
    private static final Set<JWSAlgorithm> ALGORITHMS = Stream.of(JWSAlgorithm.Family.RSA, JWSAlgorithm.Family.EC)
            .flatMap(Set::stream)
            .collect(Collectors.toUnmodifiableSet());

    private final SigningKeys keys;
    private final OAuth2TokenValidator<Jwt> validator;

    public TokenVerifier(IssuerSettings issuer) {
        keys = new SigningKeys(issuer);
        validator = issuer.validator();
    }

    public boolean hasKeys() {
        return keys.areAvailable();
    }

    /**
     * Is complete on return unless a key must be fetched first. It fails with a {@link KeysUnavailableException}, or
     * with another {@link JwtException} for a bad token.
     */
    public CompletableFuture<Jwt> verify(JWSObject token) {
        return keys.forKeyId(token.getHeader().getKeyID())
                .thenApply(candidates -> decoder(candidates).decode(token.getParsedString()));
    }

    @Override
    public void close() {
        keys.close();
    }

    private NimbusJwtDecoder decoder(List<JWK> candidates) {
        var processor = new DefaultJWTProcessor<SecurityContext>();
        // The key id has been matched already, and the validator checks the type and the claims.
        processor.setJWSKeySelector((header, context) -> new JWSVerificationKeySelector<>(
                        ALGORITHMS, new ImmutableJWKSet<SecurityContext>(new JWKSet(candidates)))
                .selectJWSKeys(new JWSHeader(header.getAlgorithm()), context));
        processor.setJWSTypeVerifier((type, context) -> {});
        processor.setJWTClaimsSetVerifier((set, context) -> {});
        var decoder = new NimbusJwtDecoder(processor);
        decoder.setJwtValidator(validator);
        return decoder;
    }
}
