package dev.onceward.schema.store;

import com.networknt.schema.Error;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.PathType;
import dev.onceward.schema.database.Database;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** Holds an operator's answer against the JSON Schema that the processors have stored for the command's type. */
public final class AnswerCheck {
    private static final String SCHEMA = """
            select answer_schema from onceward.external_types
            where type = (select type from onceward.unfinished where id = ?) and answer_schema is not null
            """;
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            registry -> registry.schemaRegistryConfig(SchemaRegistryConfig.builder()
                    .locale(Locale.ENGLISH)
                    .pathType(PathType.JSON_POINTER)
                    .formatAssertionsEnabled(true)
                    .build()));

    private final Database database;

    public AnswerCheck(Database database) {
        this.database = database;
    }

    /** A sentence that names each member that does not fit, if any does not. */
    public Optional<String> misfit(UUID commandId, JsonNode answer) {
        List<String> errors = database.query(SCHEMA, row -> row.getString(1), commandId).stream()
                .flatMap(schema -> SCHEMAS.getSchema(schema).validate(answer).stream())
                .map(AnswerCheck::describe)
                .distinct()
                .toList();
        return errors.isEmpty()
                ? Optional.empty()
                : Optional.of("The answer does not fit what this provider answers: " + String.join("; ", errors) + ".");
    }

    private static String describe(Error error) {
        String place = error.getInstanceLocation().toString();
        return switch (error.getKeyword()) {
            case "required" -> place + "/" + error.getProperty() + " is required";
            case "additionalProperties" -> place + "/" + error.getProperty() + " is not a known member";
            default -> (place + " " + error.getMessage()).strip();
        };
    }
}
