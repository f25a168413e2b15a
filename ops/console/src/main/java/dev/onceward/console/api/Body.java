package dev.onceward.console.api;

import dev.onceward.console.actions.Instruction;
import dev.onceward.console.errors.ConsoleRefusal;
import dev.onceward.runtime.json.InvalidBodyException;
import dev.onceward.runtime.json.StrictJson;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** The body of an action. */
record Body(JsonNode json) {
    private static final int MAX_BYTES = 256 * 1024;

    static Body read(InputStream content, String... members) throws IOException {
        byte[] bytes = content.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw ConsoleRefusal.invalid("The body takes at most " + MAX_BYTES + " bytes.");
        }
        try {
            JsonNode json = StrictJson.parse(bytes);
            if (!List.of(members).containsAll(json.propertyNames())) {
                throw ConsoleRefusal.invalid("The body takes only the members " + String.join(", ", members) + ".");
            }
            return new Body(json);
        } catch (InvalidBodyException e) {
            throw ConsoleRefusal.invalid(("The body " + e.error().pointer()).strip() + " " + e.getMessage() + ".");
        }
    }

    Instruction instruction(String action) {
        return new Instruction(
                action,
                member("reason", JsonNode::isString, "text")
                        .map(JsonNode::stringValue)
                        .orElse(null),
                member("answer", answer -> true, "JSON").map(JsonNode::toString).orElse(null),
                member("seen", JsonNode::isString, "the command's version, as text")
                        .map(JsonNode::stringValue)
                        .orElse(null));
    }

    List<String> ids() {
        return member("ids", ids -> ids.isArray() && ids.valueStream().allMatch(JsonNode::isString), "a list of ids")
                .stream()
                .flatMap(JsonNode::valueStream)
                .map(JsonNode::stringValue)
                .toList();
    }

    private Optional<JsonNode> member(String name, Predicate<JsonNode> fits, String kind) {
        if (json.hasNonNull(name) && !fits.test(json.get(name))) {
            throw ConsoleRefusal.invalid("The member " + name + " must be " + kind + ".");
        }
        return json.hasNonNull(name) ? Optional.of(json.get(name)) : Optional.empty();
    }
}
