package dev.onceward.embedded;

import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Signs tokens with a key that is made on the spot. A service trusts it only when it is given {@link #environment}. */
public final class LocalIssuer {
    public static final String NAME = "urn:onceward:local";
    public static final String AUDIENCE = "onceward";

    private static final String KEY_FILE = "signing-key.json";
    private static final Duration LIFETIME = Duration.ofHours(24);

    private final String name;
    private final RSAKey key;
    private final Path publicKey;

    /** Uses the folder's key, which it makes if there is none. */
    public LocalIssuer(Path folder) {
        this(folder, NAME);
    }

    LocalIssuer(Path folder, String name) {
        this.name = name;
        Path file = folder.resolve(KEY_FILE);
        publicKey = folder.resolve("signing-key.pem");
        key = Patience.unchecked(() -> {
            if (!Files.exists(file)) {
                RSAKey made =
                        new RSAKeyGenerator(2048).keyIDFromThumbprint(true).generate();
                String encoded = Base64.getMimeEncoder(64, new byte[] {'\n'})
                        .encodeToString(made.toPublicKey().getEncoded());
                Files.writeString(publicKey, "-----BEGIN PUBLIC KEY-----\n" + encoded + "\n-----END PUBLIC KEY-----\n");
                Files.writeString(file, made.toJSONString());
            }
            return RSAKey.parse(Files.readString(file));
        });
    }

    public static boolean hasKeyIn(Path folder) {
        return Files.exists(folder.resolve(KEY_FILE));
    }

    public String name() {
        return name;
    }

    public Map<String, String> environment() {
        String prefix = "SPRING_SECURITY_OAUTH2_RESOURCESERVER_JWT_";
        return Map.of(
                prefix + "ISSUER_URI", name,
                prefix + "AUDIENCES", AUDIENCE,
                prefix + "PUBLIC_KEY_LOCATION", "file:" + publicKey.toAbsolutePath());
    }

    public String publicKeysAsJson() {
        return new JWKSet(key).toString();
    }

    /** Those of its scopes that start with {@code onceward.} are its roles too, which is what the console reads. */
    public String token(String tenant, String subject, String... scopes) {
        ObjectNode claims = claims(tenant, subject).put("scope", String.join(" ", scopes));
        Stream.of(scopes)
                .filter(scope -> scope.startsWith("onceward."))
                .forEach(role -> claims.withArrayProperty("roles").add(role));
        return sign("JWT", claims.toString());
    }

    /** The claims of a good token. */
    public ObjectNode claims(String tenant, String subject) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("iss", name)
                .put("aud", AUDIENCE)
                .put("exp", Instant.now().plus(LIFETIME).getEpochSecond())
                .put("tenant_id", tenant)
                .put("sub", subject);
    }

    public String sign(@Nullable String type, String claims) {
        var header = new JWSHeader.Builder(JWSAlgorithm.RS256)
                .keyID(key.getKeyID())
                .type(type == null ? null : new JOSEObjectType(type));
        var token = new JWSObject(header.build(), new Payload(claims));
        return Patience.unchecked(() -> {
            token.sign(new RSASSASigner(key));
            return token.serialize();
        });
    }
}
