package dev.onceward.intake.validation;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.onceward.runtime.json.BodyError;
import dev.onceward.runtime.json.Json;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.json.JsonMapper;

/**
 * A request bound to its class, with every member that is unknown or of the wrong type.
 *
 * @param payload with defaults in place of the values that did not bind; absent if even that failed
 */
record Binding<P>(@Nullable P payload, List<BodyError> errors) {

    private static final JsonMapper STRICT = mapper(new ExactValues()).build();
    // Only bad requests meet it.
    private static final JsonMapper FORGIVING =
            ErrorCollector.mapper(collecting -> mapper(new ExactValues(), collecting));

    // A lenient Date would take 31 February for a day in March.
    private static JsonMapper.Builder mapper(ValueDeserializerModifier... layers) {
        return Json.builder(layers)
                .withConfigOverride(Date.class, date -> date.setFormat(JsonFormat.Value.forLeniency(false)))
                .withConfigOverride(Calendar.class, date -> date.setFormat(JsonFormat.Value.forLeniency(false)));
    }

    static <P> Binding<P> of(JsonNode tree, Class<P> payloadClass, int maxErrors) {
        try {
            return new Binding<>(STRICT.treeToValue(tree, payloadClass), List.of());
        } catch (JacksonException strict) {
            var collector = new ErrorCollector(maxErrors);
            P payload = collector.read(FORGIVING, tree, payloadClass);
            return new Binding<>(payload, collector.errors());
        }
    }
}
