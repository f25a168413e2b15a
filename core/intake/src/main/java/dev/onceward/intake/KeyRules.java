package dev.onceward.intake;

import dev.onceward.schema.Ids;
import java.util.Locale;

/** The rules for an idempotency key, whichever way it comes in. */
public final class KeyRules {
    private static final int MAX_LENGTH = 255;

    /** The message is for the caller. */
    public static final class InvalidKeyException extends IllegalArgumentException {
        public InvalidKeyException(String why) {
            super("The idempotency key " + why + ".");
        }
    }

    private KeyRules() {}

    /** The key as it is stored. */
    public static String normalise(String key) {
        if (key.isEmpty() || key.length() > MAX_LENGTH) {
            throw new InvalidKeyException("must hold 1 to " + MAX_LENGTH + " characters");
        }
        for (int i = 0; i < key.length(); i++) {
            if (key.charAt(i) < ' ' || key.charAt(i) > '~') {
                throw new InvalidKeyException("may hold only printable ASCII characters");
            }
        }
        // Platforms disagree on the case in which they print a UUID.
        return Ids.parse(key).isPresent() ? key.toLowerCase(Locale.ROOT) : key;
    }
}
