package dev.onceward.api.http;

import dev.onceward.intake.KeyRules;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;

/** Reads the key, bare or as an RFC 9651 string. */
public final class KeyHeader {
    public static final String HEADER = "Idempotency-Key";

    private KeyHeader() {}

    public static String of(HttpServletRequest request) {
        return fromHeader(Collections.list(request.getHeaders(HEADER)));
    }

    static String fromHeader(List<String> lines) {
        if (lines.isEmpty()) {
            throw Refusal.keyMissing();
        }
        String key = parse(lines.get(0));
        if (lines.stream().skip(1).anyMatch(line -> !parse(line).equals(key))) {
            throw new KeyRules.InvalidKeyException("is given twice, with different values");
        }
        return key;
    }

    /** The key that a header line spells. */
    public static String parse(String spelling) {
        return KeyRules.normalise(spelling.startsWith("\"") ? unquote(spelling) : spelling);
    }

    private static String unquote(String quoted) {
        var key = new StringBuilder();
        int last = quoted.length() - 1;
        int at = 1;
        while (at < last && quoted.charAt(at) != '"') {
            if (quoted.charAt(at) == '\\' && "\"\\".indexOf(quoted.charAt(++at)) < 0) {
                throw new KeyRules.InvalidKeyException("is quoted, so it may escape only \" and \\");
            }
            key.append(quoted.charAt(at++));
        }
        if (at != last || quoted.charAt(last) != '"') {
            throw new KeyRules.InvalidKeyException(
                    "starts with a quote, so it must end with its only other unescaped one");
        }
        return key.toString();
    }
}
