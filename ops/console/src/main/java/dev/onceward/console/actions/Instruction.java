package dev.onceward.console.actions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.onceward.console.access.Operator;
import dev.onceward.console.errors.ConsoleRefusal;
import dev.onceward.console.records.Pasted;
import dev.onceward.runtime.json.InvalidBodyException;
import dev.onceward.runtime.json.StrictJson;
import dev.onceward.schema.Interventions.Signature;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An operator's decision, as they gave it.
 *
 * @param answer for {@code happened}, the JSON that the provider would have answered
 * @param seen the version that the command had when the operator read it
 */
public record Instruction(
        @Nullable String action,
        @Nullable String reason,
        @Nullable String answer,
        @Nullable String seen) {

    private static final int MAX_REASON_LENGTH = 2_000;

    /** The values for redisplaying a refused form. The action is cleared, so that the operator chooses it again. */
    public Instruction withoutAction() {
        return new Instruction(null, reason, answer, null);
    }

    Action chosen() {
        return Action.of(requireNonNullElse(action, ""));
    }

    Signature signedBy(Operator operator) {
        String words = Pasted.trim(requireNonNullElse(reason, "")).replace("\r\n", "\n");
        if (words.isBlank()) {
            throw ConsoleRefusal.invalid("Give a reason. It is stored with your name.");
        }
        if (words.codePointCount(0, words.length()) > MAX_REASON_LENGTH || !StrictJson.isStorable(words)) {
            throw ConsoleRefusal.invalid("The reason takes at most " + MAX_REASON_LENGTH + " characters, and no NUL.");
        }
        return new Signature(operator.name(), words);
    }

    boolean hasAnswer() {
        return answer != null && !Pasted.trim(answer).isEmpty();
    }

    JsonNode parsedAnswer() {
        try {
            return StrictJson.parseValue(
                    Pasted.trim(requireNonNullElse(answer, "")).getBytes(UTF_8));
        } catch (InvalidBodyException e) {
            String pointer = e.error().pointer();
            throw ConsoleRefusal.invalid(
                    "The provider's answer " + (pointer.isEmpty() ? "" : "at " + pointer + " ") + e.getMessage() + ".");
        }
    }
}
