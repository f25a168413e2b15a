package dev.onceward.api.caller;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JWSObject;
import dev.onceward.api.http.Refusal;
import dev.onceward.runtime.json.Json;
import dev.onceward.runtime.tokens.IssuerSettings;
import dev.onceward.runtime.tokens.KeysUnavailableException;
import dev.onceward.runtime.tokens.TokenVerifier;
import jakarta.servlet.http.HttpServletRequest;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.http.HttpHeaders;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtValidationException;
import org.springframework.security.oauth2.server.resource.web.DefaultBearerTokenResolver;
import tools.jackson.core.JacksonException;

/** Verifies bearer tokens, each once: a signature costs more than all the rest of a request. */
public final class JwtAuthenticator implements Authenticator {
    // So that a key that the issuer has withdrawn stops working, even for a token that lives long.
    private static final Duration MAX_TRUST = Duration.ofMinutes(5);

    private record Verified(Identity identity, Instant until) {}

    private final TokenVerifier verifier;
    private final ClaimSettings claims;

    private final DefaultBearerTokenResolver bearer = new DefaultBearerTokenResolver();
    // A twentieth of the heap, counting about 400 bytes for the objects around each header.
    private final Cache<String, Verified> verified = Caffeine.newBuilder()
            .maximumWeight(Runtime.getRuntime().maxMemory() / 20)
            .weigher((String header, Verified token) -> header.length() + 400)
            .executor(Runnable::run)
            .build();

    public JwtAuthenticator(IssuerSettings issuer, ClaimSettings claims) {
        verifier = new TokenVerifier(issuer);
        this.claims = claims;
    }

    @Override
    public boolean isReady() {
        return verifier.hasKeys();
    }

    @Override
    public void close() {
        verifier.close();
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
        return verifier.verify(token).handle((jwt, failure) -> {
            if (failure != null) {
                throw refusal(requireNonNullElse(failure.getCause(), failure));
            }
            Verified fresh = read(token, jwt);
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

    private Verified read(JWSObject token, Jwt jwt) {
        try {
            Instant expiry = requireNonNull(jwt.getExpiresAt());
            Instant until = Collections.min(List.of(expiry, Instant.now().plus(MAX_TRUST)));
            // Read again with our own parser: the decoder's rounds large numbers and mends broken text, which would
            // make two callers one.
            String payload = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(token.getPayload().toBytes()))
                    .toString();
            Identity identity = claims.identityIn(Json.MAPPER.readTree(payload));
            identity.requireScope(claims.requiredScope());
            return new Verified(identity, until);
        } catch (JacksonException e) {
            throw refusal(e);
        } catch (CharacterCodingException e) {
            throw Refusal.forbidden("The token's claims are not valid text.");
        }
    }

    private static Refusal refusal(Throwable failure) {
        if (failure instanceof KeysUnavailableException) {
            return Refusal.unavailable(requireNonNull(failure.getMessage()));
        }
        return Refusal.unauthenticated(
                failure instanceof JwtValidationException invalid
                        ? invalid.getErrors().iterator().next().getDescription() + "."
                        : "The token is malformed, or not signed by the issuer.");
    }
}
