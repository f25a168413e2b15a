package dev.onceward.console.pages;

import dev.onceward.runtime.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.springframework.util.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.ObjectWriter;

/** How the templates spell values. Public only so that they can call it. */
public final class Wording {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final ObjectWriter INDENTED = Json.MAPPER
            .writer()
            .with(new DefaultPrettyPrinter(
                            Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER))
                    .withArrayIndenter(new DefaultIndenter()));

    public String time(Instant time) {
        return TIME.format(time);
    }

    public String age(Instant since) {
        Duration age = Duration.between(since, Instant.now());
        if (age.toMinutes() < 2) {
            return Math.max(age.toSeconds(), 0) + " s";
        }
        if (age.toHours() < 2) {
            return age.toMinutes() + " min";
        }
        return age.toDays() < 2 ? age.toHours() + " h" : age.toDays() + " days";
    }

    public String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    public String rate(double rate) {
        return String.format(Locale.ROOT, rate > 0 && rate < 10 ? "%.1f" : "%,.0f", rate);
    }

    public String state(String word) {
        return StringUtils.capitalize(word.replace('_', ' '));
    }

    public String event(String event) {
        return switch (event) {
            case "called" -> "A call that may have reached the provider";
            case "doubted" -> "From here on, the provider may have been called";
            case "reported" -> "The provider reported an outcome";
            case "contradicted" -> "A late reply contradicted the record";
            case "retry" -> "Retried";
            case "reject" -> "Given up";
            case "happened" -> "Verdict: it happened";
            case "did-not-happen" -> "Verdict: it did not happen";
            case "send-again" -> "Verdict: send it again";
            case "acknowledge" -> "Contradiction acknowledged";
            default -> state(event);
        };
    }

    /** Without the package of its exception, which would fill the little room that a list has. */
    public String briefly(String error) {
        return error.replaceFirst("^[a-z][a-z0-9_.]*\\.(?=[A-Z])", "");
    }

    /** Indented if it is JSON, and otherwise as it is. */
    public String body(String text) {
        try {
            return INDENTED.writeValueAsString(Json.MAPPER.readTree(text));
        } catch (JacksonException notJson) {
            return text;
        }
    }
}
