package dev.onceward.console.access;

import com.nimbusds.jose.JWSObject;
import dev.onceward.console.errors.Errors;
import dev.onceward.runtime.tokens.IssuerSettings;
import dev.onceward.runtime.tokens.TokenVerifier;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.http.converter.FormHttpMessageConverter;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.authentication.AuthenticationServiceException;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.authorization.AuthorizationManager;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.oauth2.client.endpoint.RestClientAuthorizationCodeTokenResponseClient;
import org.springframework.security.oauth2.core.http.converter.OAuth2AccessTokenResponseHttpMessageConverter;
import org.springframework.security.oauth2.core.oidc.user.DefaultOidcUser;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtDecoderInitializationException;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.server.resource.web.authentication.BearerTokenAuthenticationFilter;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.intercept.RequestAuthorizationContext;
import org.springframework.security.web.context.SecurityContextHolderFilter;
import org.springframework.security.web.csrf.CsrfException;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;
import org.springframework.web.client.RestClient;

/** Two filter chains: the JSON API accepts only a bearer token, and the pages accept only a session. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(IssuerSettings.class)
class SecurityConfiguration {
    private static final Logger log = LoggerFactory.getLogger(SecurityConfiguration.class);
    private static final String SIGN_IN = "/sign-in";
    private static final String TO_PROVIDER = "/oauth2/authorization/onceward";
    private static final Duration PROVIDER_TIME_LIMIT = Duration.ofSeconds(10);
    private static final String CONTENT_POLICY = "default-src 'none'; style-src 'self'; img-src 'self';"
            + " form-action 'self'; frame-ancestors 'none'; base-uri 'none'";

    private final AccessSettings settings;

    SecurityConfiguration(AccessSettings settings) {
        this.settings = settings;
    }

    @Bean
    TokenVerifier tokenVerifier(IssuerSettings issuer) {
        return new TokenVerifier(issuer);
    }

    @Bean
    JwtDecoder bearerTokens(TokenVerifier verifier) {
        return token -> {
            try {
                return verifier.verify(JWSObject.parse(token)).join();
            } catch (ParseException e) {
                throw new BadJwtException("The token is no signed JWT", e);
            } catch (CompletionException e) {
                throw e.getCause() instanceof JwtException cause ? cause : e;
            }
        };
    }

    @Bean
    @Order(1)
    SecurityFilterChain apiFilterChain(HttpSecurity http, JwtDecoder bearerTokens) {
        return http.securityMatcher("/api/**")
                .authorizeHttpRequests(requests -> requests.anyRequest().access(operatorsOnly()))
                .oauth2ResourceServer(server -> server.jwt(jwt -> jwt.decoder(bearerTokens))
                        .authenticationEntryPoint(SecurityConfiguration::demandToken)
                        .accessDeniedHandler(this::deny))
                .addFilterBefore(SecurityConfiguration::reportMissingKeys, BearerTokenAuthenticationFilter.class)
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .csrf(csrf -> csrf.disable())
                .build();
    }

    @Bean
    SecurityFilterChain pageFilterChain(HttpSecurity http, Sessions sessions) {
        return http.authorizeHttpRequests(requests -> requests.dispatcherTypeMatchers(DispatcherType.ERROR)
                        .permitAll()
                        .requestMatchers(SIGN_IN, "/assets/**", "/actuator/health/**", "/actuator/prometheus")
                        .permitAll()
                        .anyRequest()
                        .access(operatorsOnly()))
                .oauth2Login(login -> login.loginPage(SIGN_IN)
                        .tokenEndpoint(endpoint -> endpoint.accessTokenResponseClient(tokenClient()))
                        // Rights come only from the signed ID token, so the user-info endpoint is not called.
                        .userInfoEndpoint(info ->
                                info.oidcUserService(request -> new DefaultOidcUser(List.of(), request.getIdToken())))
                        .failureHandler(SecurityConfiguration::signInFailed))
                .logout(logout -> logout.logoutSuccessUrl(SIGN_IN))
                .exceptionHandling(failures -> failures.authenticationEntryPoint(SecurityConfiguration::demandSignIn)
                        .accessDeniedHandler(this::deny))
                .addFilterBefore(endingOld(sessions), SecurityContextHolderFilter.class)
                .headers(headers -> headers.contentSecurityPolicy(policy -> policy.policyDirectives(CONTENT_POLICY))
                        .referrerPolicy(referrer -> referrer.policy(ReferrerPolicy.SAME_ORIGIN)))
                .build();
    }

    private AuthorizationManager<RequestAuthorizationContext> operatorsOnly() {
        return (authentication, request) -> new AuthorizationDecision(
                settings.operatorOf(authentication.get()).isPresent());
    }

    private static Filter endingOld(Sessions sessions) {
        return (request, response, chain) -> {
            sessions.endIfOld(((HttpServletRequest) request).getSession(false));
            chain.doFilter(request, response);
        };
    }

    // Spring Security rethrows a failure to fetch the issuer's keys, as the token may be valid. We answer 503.
    private static void reportMissingKeys(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try {
            chain.doFilter(request, response);
        } catch (JwtDecoderInitializationException | AuthenticationServiceException e) {
            log.warn(
                    "The issuer's keys could not be fetched: {}", forLog(NestedExceptionUtils.getMostSpecificCause(e)));
            var answer = (HttpServletResponse) response;
            answer.setHeader(HttpHeaders.RETRY_AFTER, "1");
            Errors.send(
                    (HttpServletRequest) request, answer, 503, "The issuer's keys could not be fetched. Try again.");
        }
    }

    private static String forLog(Throwable failure) {
        return String.valueOf(failure.getMessage()).replaceAll("\\p{Cntrl}", " ");
    }

    private void deny(HttpServletRequest request, HttpServletResponse response, AccessDeniedException cause)
            throws IOException {
        String detail = cause instanceof CsrfException
                ? "Nothing was changed: this form is not from your present session. Open the page again."
                : settings.whatIsNeeded();
        Errors.send(request, response, 403, detail);
    }

    private static void demandToken(
            HttpServletRequest request, HttpServletResponse response, AuthenticationException cause)
            throws IOException {
        response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        Errors.send(request, response, 401, "Send an unexpired bearer token of this issuer and audience.");
    }

    // After an expired session, go to our own sign-in page: the request may come from a form, and our
    // Content-Security-Policy blocks a form's redirect to another host.
    private static void demandSignIn(
            HttpServletRequest request, HttpServletResponse response, AuthenticationException cause)
            throws IOException {
        response.sendRedirect(
                request.getContextPath() + (request.getRequestedSessionId() == null ? TO_PROVIDER : SIGN_IN));
    }

    private static void signInFailed(
            HttpServletRequest request, HttpServletResponse response, AuthenticationException cause)
            throws IOException {
        log.warn("A sign-in failed: {}", forLog(cause));
        response.sendRedirect(request.getContextPath() + SIGN_IN + "?failed");
    }

    // Spring's default token client, with timeouts so that a hanging provider cannot hold a request thread.
    private static RestClientAuthorizationCodeTokenResponseClient tokenClient() {
        var connections = new SimpleClientHttpRequestFactory();
        connections.setConnectTimeout(PROVIDER_TIME_LIMIT);
        connections.setReadTimeout(PROVIDER_TIME_LIMIT);
        var client = new RestClientAuthorizationCodeTokenResponseClient();
        client.setRestClient(RestClient.builder()
                .requestFactory(connections)
                .configureMessageConverters(converters -> converters
                        .addCustomConverter(new FormHttpMessageConverter())
                        .addCustomConverter(new OAuth2AccessTokenResponseHttpMessageConverter()))
                .build());
        return client;
    }
}
