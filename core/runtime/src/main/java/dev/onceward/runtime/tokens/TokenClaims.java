package dev.onceward.runtime.tokens;

import dev.onceward.runtime.json.StrictJson;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads names, scopes and roles from a token that has been verified. */
public record TokenClaims(JsonNode json) {
    private static final int MAX_NAME_LENGTH = 255;

    /** Whether the text can be a tenant or a subject. */
    public static boolean isName(String text) {
        return !text.isEmpty()
                && text.codePointCount(0, text.length()) <= MAX_NAME_LENGTH
                && StrictJson.isStorable(text);
    }

    /** The first that is present, usable or not: the next might name someone else. If none is, the first. */
    public String firstOf(List<String> claims) {
        return claims.stream().filter(json::hasNonNull).findFirst().orElse(claims.get(0));
    }

    /** Text or a whole number. Any other number may have been rounded. */
    public Optional<String> name(String claim) {
        return Optional.of(json.path(claim))
                .filter(value -> value.isString() || value.isIntegralNumber())
                .map(JsonNode::asString)
                .filter(TokenClaims::isName);
    }

    /** Each claim is a list, or one role. A name with dots that the token lacks is a path, such as {@code realm_access.roles}. */
    public Set<String> roles(List<String> claims) {
        return texts(claims.stream()
                        .map(claim -> json.has(claim) ? json.path(claim) : json.at("/" + claim.replace('.', '/'))))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Each claim is a list, or text with spaces between the scopes. */
    public Set<String> scopes(List<String> claims) {
        return texts(claims.stream().map(json::path))
                .flatMap(scopes -> Arrays.stream(scopes.split(" ")))
                .collect(Collectors.toUnmodifiableSet());
    }

    private static Stream<String> texts(Stream<JsonNode> claims) {
        return claims.flatMap(claim -> claim.isArray() ? claim.valueStream() : Stream.of(claim))
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue);
    }
}
