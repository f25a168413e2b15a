package dev.onceward.runtime.tokens;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import dev.onceward.runtime.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.text.ParseException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.security.converter.RsaKeyConverters;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/** Fetches the issuer's public keys, within a time limit. */
final class KeySource {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(2);

    private final IssuerSettings issuer;
    private final @Nullable JWKSet fixedKey;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .connectTimeout(TIME_LIMIT)
            .build();

    KeySource(IssuerSettings issuer) {
        this.issuer = issuer;
        Resource pem = issuer.publicKeyLocation();
        fixedKey = pem == null || issuer.jwkSetUri() != null ? null : read(pem);
    }

    CompletableFuture<JWKSet> fetch() {
        if (fixedKey != null) {
            return completedFuture(fixedKey);
        }
        URI given = issuer.jwkSetUri();
        return (given == null ? discover() : completedFuture(given))
                .thenCompose(this::get)
                .thenApply(KeySource::parse)
                .orTimeout(TIME_LIMIT.toMillis(), MILLISECONDS);
    }

    private CompletableFuture<URI> discover() {
        String base = StringUtils.trimTrailingCharacter(issuer.issuerUri(), '/');
        return get(URI.create(base + "/.well-known/openid-configuration"))
                .thenApply(metadata -> URI.create(
                        Json.MAPPER.readTree(metadata).required("jwks_uri").stringValue()));
    }

    private CompletableFuture<String> get(URI address) {
        HttpRequest request =
                HttpRequest.newBuilder(address).timeout(TIME_LIMIT).build();
        return http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).thenApply(response -> {
            Assert.state(response.statusCode() == 200, () -> address + " answered " + response.statusCode());
            return response.body();
        });
    }

    private static JWKSet parse(String json) {
        try {
            return JWKSet.parse(json);
        } catch (ParseException e) {
            throw new IllegalStateException("The key source did not send a JWK set", e);
        }
    }

    private static JWKSet read(Resource pem) {
        try (InputStream in = pem.getInputStream()) {
            return new JWKSet(
                    new RSAKey.Builder(requireNonNull(RsaKeyConverters.x509().convert(in))).build());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + IssuerSettings.PREFIX + ".public-key-location", e);
        }
    }
}
