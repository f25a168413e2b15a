package dev.onceward.api.http;

import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code Prefer: wait=N} (RFC 7240). */
final class Preferences {
    // Below the 30 s after which many proxies give up.
    static final Duration MAX_WAIT = Duration.ofSeconds(25);

    private static final Pattern WAIT =
            Pattern.compile("(?:^|,)\\s*+wait\\s*+=\\s*+(\"?)(\\d++)\\1\\s*+(?:[,;]|$)", Pattern.CASE_INSENSITIVE);

    private Preferences() {}

    /** The first wait that is asked for, capped. One that cannot be read is ignored, as the RFC demands. */
    static @Nullable Duration wait(List<String> headerLines) {
        for (String line : headerLines) {
            Matcher wait = WAIT.matcher(line);
            if (wait.find()) {
                double seconds = Double.parseDouble(wait.group(2));
                return Duration.ofSeconds((long) Math.min(seconds, (double) MAX_WAIT.toSeconds()));
            }
        }
        return null;
    }
}
