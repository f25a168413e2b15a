package dev.onceward.api.openapi;

import static dev.onceward.api.openapi.OpenApiDocument.SCHEMAS;
import static dev.onceward.api.openapi.OpenApiDocument.template;
import static java.util.function.UnaryOperator.identity;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Parts of our own document, for use in an application's. Each is a fresh copy that refers to nothing but {@link #schemas},
 * whose names have a prefix, because an application may well have a {@code Status} or a {@code Problem} of its own.
 */
public final class OperationParts {
    private static final String PREFIX = "Onceward";

    private final ObjectNode document = template("document.yaml", identity());
    private final ObjectNode submit = template("submit.yaml", identity());
    private final ObjectNode controller = template("controller.yaml", identity());

    public ObjectNode keyParameter() {
        return inlined(document.at("/components/parameters/IdempotencyKey"));
    }

    public ObjectNode preferParameter() {
        return inlined(document.at("/components/parameters/Prefer"));
    }

    /** What our own routes answer with this status. */
    public ObjectNode response(String status) {
        return inlined(submit.at("/responses/" + status));
    }

    public ObjectNode successHeaders(boolean isCreated, String commandIdHeader) {
        ObjectNode headers = inlined(submit.at("/responses/200/headers"));
        headers.remove("Location");
        if (isCreated) {
            headers.set("Location", inlined(controller.get("createdLocation")));
        }
        return headers.set(commandIdHeader, inlined(controller.get("commandId")));
    }

    /** By their names. */
    public ObjectNode schemas() {
        ObjectNode schemas = document.objectNode();
        document.at("/components/schemas").forEachEntry((name, schema) -> schemas.set(PREFIX + name, inlined(schema)));
        return schemas;
    }

    // What stands beside a reference is dropped, as OpenAPI 3.0 allows nothing there.
    private ObjectNode inlined(JsonNode part) {
        ObjectNode copy = document.objectNode();
        if (part.has("$ref")) {
            String target = part.get("$ref").asString();
            return target.startsWith(SCHEMAS)
                    ? copy.put("$ref", target.replace(SCHEMAS, SCHEMAS + PREFIX))
                    : inlined(document.at(target.substring(1)));
        }
        part.forEachEntry((name, value) -> copy.set(name, value.isObject() ? inlined(value) : value.deepCopy()));
        return copy;
    }
}
