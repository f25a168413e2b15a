package dev.onceward.api.caller;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.onceward.api.http.Refusal;
import dev.onceward.handler.Caller;
import dev.onceward.runtime.json.Json;
import dev.onceward.runtime.tokens.TokenClaims;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AuthenticationTrustResolver;
import org.springframework.security.authentication.AuthenticationTrustResolverImpl;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.security.oauth2.jwt.Jwt;

/** Takes the caller from the {@link Authentication} that the application's Spring Security has let through. */
public final class SpringSecurityAuthenticator implements Authenticator {
    private static final String SCOPE_PREFIX = "SCOPE_";
    private static final AuthenticationTrustResolver TRUST = new AuthenticationTrustResolverImpl();

    private final SecurityContextHolderStrategy contexts;
    private final ClaimSettings claims;
    private final Function<Authentication, @Nullable Caller> resolver;

    /** @param resolver for all but a JWT */
    public SpringSecurityAuthenticator(
            SecurityContextHolderStrategy contexts,
            ClaimSettings claims,
            Function<Authentication, @Nullable Caller> resolver) {
        this.contexts = contexts;
        this.claims = claims;
        this.resolver = resolver;
    }

    @Override
    public CompletableFuture<Identity> identify(HttpServletRequest request) {
        Authentication authentication = contexts.getContext().getAuthentication();
        if (authentication == null || !TRUST.isAuthenticated(authentication)) {
            throw Refusal.unauthenticated("The application has not authenticated this request.");
        }
        Identity identity = jwtOf(authentication).map(this::fromClaims).orElseGet(() -> resolved(authentication));
        identity.requireScope(claims.requiredScope());
        return completedFuture(identity);
    }

    // A converter may have put a principal of its own in front of the token.
    private static Optional<Jwt> jwtOf(Authentication authentication) {
        return Stream.<@Nullable Object>of(authentication.getPrincipal(), authentication.getCredentials())
                .filter(Jwt.class::isInstance)
                .map(Jwt.class::cast)
                .findFirst();
    }

    private Identity fromClaims(Jwt token) {
        Identity identity = claims.identityIn(Json.MAPPER.valueToTree(token.getClaims()));
        // The application's decoder mends broken text, which would make two callers one.
        if ((identity.caller().tenant() + identity.caller().subject()).indexOf('\uFFFD') >= 0) {
            throw Refusal.forbidden("The token's claims are not valid text.");
        }
        return identity;
    }

    private Identity resolved(Authentication authentication) {
        Caller caller = resolver.apply(authentication);
        if (caller == null) {
            throw Refusal.forbidden("This sign-in is no JWT, and no CallerResolver bean names a caller for it.");
        }
        if (!TokenClaims.isName(caller.tenant()) || !TokenClaims.isName(caller.subject())) {
            throw Refusal.forbidden("The caller's tenant and subject must each be 1 to 255 characters of valid text.");
        }
        return new Identity(
                caller,
                AuthorityUtils.authorityListToSet(authentication.getAuthorities()).stream()
                        .filter(authority -> authority != null && authority.startsWith(SCOPE_PREFIX))
                        .map(authority -> authority.substring(SCOPE_PREFIX.length()))
                        .collect(Collectors.toUnmodifiableSet()));
    }
}
