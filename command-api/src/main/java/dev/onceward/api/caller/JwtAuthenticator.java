package dev.onceward.api.caller;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.onceward.api.http.Refusal;
import dev.onceward.runtime.json.Json;
import dev.onceward.runtime.tokens.IssuerSettings;
import jakarta.servlet.http.HttpServletRequest;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtValidationException;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.oauth2.server.resource.web.DefaultBearerTokenResolver;
import tools.jackson.core.JacksonException;

/** Verifies bearer tokens, each once: a signature costs more than all the rest of a request. */
public final class JwtAuthenticator implements Authenticator {
    // So that a key that the issuer has withdrawn stops working, even for a token that lives long.
    private static final Duration MAX_TRUST = Duration.ofMinutes(5);
    private static final Set<JWSAlgorithm> ALGORITHMS = Stream.of(JWSAlgorithm.Family.RSA, JWSAlgorithm.Family.EC)
            .flatMap(Set::stream)
            .collect(Collectors.toUnmodifiableSet());

    private record Verified(Identity identity, Instant until) {}

    private final SigningKeys keys;
    private final ClaimSettings claims;
    private final OAuth2TokenValidator<Jwt> validator;
    private final DefaultBearerTokenResolver bearer = new DefaultBearerTokenResolver();
    private final Cache<String, Verified> verified = Caffeine.newBuilder()
            .maximumWeight(Runtime.getRuntime().maxMemory() / 20)
            .weigher((String header, Verified token) -> header.length() + 400)
            .executor(Runnable::run)
            .build();

    public JwtAuthenticator(IssuerSettings issuer, ClaimSettings claims) {
        keys = new SigningKeys(issuer);
        this.claims = claims;
        validator = issuer.validator();
    }

    @Override
    public boolean isReady() {
        return keys.areAvailable();
    }

    @Override
    public void close() {
        keys.close();
    }

    /** Is complete on return unless a key must be fetched first. */
    @Override
    public CompletableFuture<Identity> identify(HttpServletRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        if (header == null) {
            throw Refusal.unauthenticated("Send a bearer token in the Authorization header.");
        }
        Verified known = verified.getIfPresent(header);
        if (known != null && known.until().isAfter(Instant.now())) {
            return completedFuture(known.identity());
        }
        JWSObject token = parse(request);
        return keys.forKeyId(token.getHeader().getKeyID()).thenApply(candidates -> {
            Verified fresh = verify(token, candidates);
            verified.put(header, fresh);
            return fresh.identity();
        });
    }

    private JWSObject parse(HttpServletRequest request) {
        try {
            return JWSObject.parse(requireNonNullElse(bearer.resolve(request), ""));
        } catch (OAuth2AuthenticationException | ParseException e) {
            throw Refusal.unauthenticated("The Authorization header does not hold a signed bearer JWT.");
        }
    }

    private Verified verify(JWSObject token, List<JWK> candidates) {
        try {
            Instant expiry = requireNonNull(
                    decoder(candidates).decode(token.getParsedString()).getExpiresAt());
            Instant until = Collections.min(List.of(expiry, Instant.now().plus(MAX_TRUST)));
            // Read again with our own parser: the decoder's rounds large numbers and mends broken text, which would
            // make two callers one.
            String payload = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(token.getPayload().toBytes()))
                    .toString();
            Identity identity = claims.identityIn(Json.MAPPER.readTree(payload));
            identity.requireScope(claims.requiredScope());
            return new Verified(identity, until);
        } catch (JwtValidationException e) {
            throw Refusal.unauthenticated(e.getErrors().iterator().next().getDescription() + ".");
        } catch (JwtException | JacksonException e) {
            throw Refusal.unauthenticated("The token is malformed, or not signed by the issuer.");
        } catch (CharacterCodingException e) {
            throw Refusal.forbidden("The token's claims are not valid text.");
        }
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
