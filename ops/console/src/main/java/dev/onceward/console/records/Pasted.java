package dev.onceward.console.records;

import dev.onceward.schema.Ids;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A key or an id that an operator has pasted, perhaps with spaces or quotes around it. */
public record Pasted(String text) {
    private static final String SPACE = "\\s\\p{Z}\\p{Cf}";
    private static final String QUOTE = "\"'`\\p{Pi}\\p{Pf}\u201E";
    private static final Pattern SPACES = around(SPACE);
    private static final Pattern SPACES_AND_QUOTES = around(SPACE + QUOTE);

    /** The command id, if the text is one or is a URL that ends with one. */
    public Optional<UUID> id() {
        String bare = bare();
        return Ids.parse(bare.substring(bare.lastIndexOf('/') + 1));
    }

    /** The keys that it may mean. Spaces and quotes can be part of one, so the text itself is among them. */
    String[] keys() {
        String trimmed = trim(text);
        String unescaped = trimmed.replaceFirst("^\"(.*)\"$", "$1").replaceAll("\\\\([\"\\\\])", "$1");
        return Stream.concat(
                        Stream.of(text, trimmed, unescaped, bare()),
                        Ids.parse(bare()).stream().map(UUID::toString))
                .distinct()
                .toArray(String[]::new);
    }

    /** Unlike {@link String#strip}, this also removes no-break and zero-width spaces. */
    public static String trim(String text) {
        return SPACES.matcher(text).replaceAll("");
    }

    private String bare() {
        return SPACES_AND_QUOTES.matcher(text).replaceAll("");
    }

    private static Pattern around(String characters) {
        return Pattern.compile("^[%1$s]++|(?<![%1$s])[%1$s]++\\z".formatted(characters));
    }
}
