package dev.onceward.api.http;

import dev.onceward.schema.Ids;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Reads the key, bare or as an RFC 9651 string. */
public final class IdempotencyKey {
    public static final String HEADER = "Idempotency-Key";

    private static final int MAX_LENGTH = 255;

    private IdempotencyKey() {}

    public static String of(HttpServletRequest request) {
        return fromHeader(Collections.list(request.getHeaders(HEADER)));
    }

    static String fromHeader(List<String> lines) {
        if (lines.isEmpty()) {
            throw Refusal.keyMissing();
        }
        String key = parse(lines.get(0));
        if (lines.stream().skip(1).anyMatch(line -> !parse(line).equals(key))) {
            throw Refusal.keyInvalid("is given twice, with different values");
        }
        return key;
    }

    /** The key that a header line spells. */
    public static String parse(String spelling) {
        return normalise(spelling.startsWith("\"") ? unquote(spelling) : spelling);
    }

    private static String normalise(String key) {
        if (key.isEmpty() || key.length() > MAX_LENGTH) {
            throw Refusal.keyInvalid("must hold 1 to " + MAX_LENGTH + " characters");
        }
        for (int i = 0; i < key.length(); i++) {
            if (key.charAt(i) < ' ' || key.charAt(i) > '~') {
                throw Refusal.keyInvalid("may hold only printable ASCII characters");
            }
        }
        // Platforms disagree on the case in which they print a UUID.
        return Ids.parse(key).isPresent() ? key.toLowerCase(Locale.ROOT) : key;
    }

    private static String unquote(String quoted) {
        var key = new StringBuilder();
        int last = quoted.length() - 1;
        int at = 1;
        while (at < last && quoted.charAt(at) != '"') {
            if (quoted.charAt(at) == '\\' && "\"\\".indexOf(quoted.charAt(++at)) < 0) {
                throw Refusal.keyInvalid("is quoted, so it may escape only \" and \\");
            }
            key.append(quoted.charAt(at++));
        }
        if (at != last || quoted.charAt(last) != '"') {
            throw Refusal.keyInvalid("starts with a quote, so it must end with its only other unescaped one");
        }
        return key.toString();
    }
}
