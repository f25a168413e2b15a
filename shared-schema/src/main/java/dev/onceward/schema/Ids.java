package dev.onceward.schema;

import com.fasterxml.uuid.Generators;
import com.fasterxml.uuid.NoArgGenerator;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes and reads the ids of commands. */
public final class Ids {
    private static final NoArgGenerator VERSION_7 = Generators.timeBasedEpochGenerator();

    private Ids() {}

    /** A fresh UUIDv7. These sort by time, so inserts stay at the end of an index. */
    public static UUID next() {
        return VERSION_7.generate();
    }

    /** Reads the 36-character form only: {@link UUID#fromString} alone would take {@code 1-1-1-1-1}. */
    public static Optional<UUID> parse(@Nullable String text) {
        if (text == null || text.length() != 36) {
            return Optional.empty();
        }
        for (int i = 0; i < 36; i++) {
            boolean hyphenBelongsHere = i == 8 || i == 13 || i == 18 || i == 23;
            if (hyphenBelongsHere ? text.charAt(i) != '-' : !HexFormat.isHexDigit(text.charAt(i))) {
                return Optional.empty();
            }
        }
        return Optional.of(UUID.fromString(text));
    }
}
