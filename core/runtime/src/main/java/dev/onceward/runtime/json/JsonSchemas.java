package dev.onceward.runtime.json;

import com.github.victools.jsonschema.generator.FieldScope;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import com.github.victools.jsonschema.generator.impl.module.EnumModule;
import com.github.victools.jsonschema.module.jackson.JacksonSchemaModule;
import com.github.victools.jsonschema.module.jakarta.validation.JakartaValidationModule;
import com.github.victools.jsonschema.module.jakarta.validation.JakartaValidationOption;
import dev.onceward.handler.Text;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.springframework.core.Nullness;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The JSON Schemas of payloads, results and providers' answers, with their validation rules. */
public final class JsonSchemas {
    private JsonSchemas() {}

    /** For what we read. A member is required only if we would refuse a value without it. */
    public static JsonNode ofInput(Class<?> payload, String location) {
        SchemaGeneratorConfigBuilder rules =
                rules(field -> field.getType().isPrimitive() || text(field).isPresent());
        return generate(rules.with(Option.FORBIDDEN_ADDITIONAL_PROPERTIES_BY_DEFAULT), payload, location);
    }

    /** A later release may add members. Those that JSpecify calls non-null are always there. */
    public static JsonNode ofResult(Class<?> result, String location) {
        return generate(rules(field -> Nullness.forField(field.getRawMember()) == Nullness.NON_NULL), result, location);
    }

    private static SchemaGeneratorConfigBuilder rules(Predicate<FieldScope> isRequired) {
        var rules = new SchemaGeneratorConfigBuilder(SchemaVersion.DRAFT_2020_12, OptionPreset.PLAIN_JSON)
                .with(
                        Option.NULLABLE_FIELDS_BY_DEFAULT,
                        Option.MAP_VALUES_AS_ADDITIONAL_PROPERTIES,
                        Option.EXTRA_OPEN_API_FORMAT_VALUES)
                .without(Option.SCHEMA_VERSION_INDICATOR)
                .with(new EnumModule(
                        constant -> Json.MAPPER.valueToTree(constant).asString()))
                .with(new JacksonSchemaModule())
                .with(new JakartaValidationModule(
                        JakartaValidationOption.NOT_NULLABLE_FIELD_IS_REQUIRED,
                        JakartaValidationOption.INCLUDE_PATTERN_EXPRESSIONS));
        rules.forTypesInGeneral()
                .withCustomDefinitionProvider(ScalarSchemas::of)
                .withArrayUniqueItemsResolver(array -> array.getType().isInstanceOf(Set.class) ? Boolean.TRUE : null);
        rules.forFields()
                .withRequiredCheck(isRequired)
                .withNullableCheck(field -> isRequired.test(field) ? Boolean.FALSE : null)
                .withStringMinLengthResolver(field -> text(field).map(text -> 1).orElse(null))
                .withStringMaxLengthResolver(field -> text(field).map(Text::max).orElse(null))
                .withStringPatternResolver(
                        field -> text(field).map(text -> "\\S").orElse(null));
        return rules;
    }

    private static Optional<Text> text(FieldScope field) {
        return Optional.ofNullable(
                field.isFakeContainerItemScope()
                        ? field.getContainerItemAnnotation(Text.class)
                        : field.getAnnotation(Text.class));
    }

    // The generator's references start at the schema's own root, which in the document is not the root.
    private static JsonNode generate(SchemaGeneratorConfigBuilder rules, Class<?> type, String location) {
        ObjectNode schema = new SchemaGenerator(rules.build()).generateSchema(type);
        for (JsonNode referring : schema.findParents("$ref")) {
            ((ObjectNode) referring)
                    .put("$ref", location + referring.path("$ref").asString().substring(1));
        }
        return schema;
    }
}
