package dev.onceward.api.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.onceward.handler.CommandType;
import dev.onceward.runtime.json.Json;
import dev.onceward.runtime.json.JsonSchemas;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.StringUtils;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.node.ObjectNode;

/** The fixed part of the document, and an operation and two schemas for each command type. */
public final class OpenApiDocument {
    static final String SCHEMAS = "#/components/schemas/";

    private OpenApiDocument() {}

    public static ObjectNode of(
            List<CommandType<?, ?>> types, Function<String, List<String>> scopes, String contextPath) {
        ObjectNode document = template("document.yaml", UnaryOperator.identity());
        document.withArrayProperty("servers").addObject().put("url", contextPath.isEmpty() ? "/" : contextPath);
        ObjectNode schemas = document.withObject("/components/schemas");
        for (CommandType<?, ?> type : types) {
            String name = Arrays.stream(type.name().split("-"))
                    .map(StringUtils::capitalize)
                    .collect(Collectors.joining());
            schemas.set(name + "Request", JsonSchemas.ofInput(type.payload(), SCHEMAS + name + "Request"));
            schemas.set(name + "Result", JsonSchemas.ofResult(type.result(), SCHEMAS + name + "Result"));
            // A type's name is letters, digits and hyphens, so it is safe in the template.
            ObjectNode operation =
                    template("submit.yaml", text -> text.replace("$Name", name).replace("$name", type.name()));
            List<String> demanded = scopes.apply(type.name());
            if (!demanded.isEmpty()) {
                demanded.forEach(
                        operation.withArrayProperty("security").addObject().putArray("bearer")::add);
            }
            document.withObjectProperty("paths")
                    .putObject(requireNonNull(type.path()))
                    .set("post", operation);
            schemas.withArray("/Status/properties/result/anyOf").addObject().put("$ref", SCHEMAS + name + "Result");
        }
        return document;
    }

    static ObjectNode template(String file, UnaryOperator<String> fill) {
        try {
            String text = new ClassPathResource(file, OpenApiDocument.class).getContentAsString(UTF_8);
            return Json.MAPPER.valueToTree(new Yaml().load(fill.apply(text)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
