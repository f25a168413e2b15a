package dev.onceward.runtime.json;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;

/** Reads back a result or an answer that we wrote. Its class may have been made only for writing, or have changed since. */
public final class ResultReader {
    private static final JsonMapper MAPPER = Json.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .annotationIntrospector(new WrittenIsRead())
            .build();

    private ResultReader() {}

    public static <R> R read(byte[] json, Class<R> type) {
        return MAPPER.readValue(json, type);
    }

    /** Marking an id as read-only keeps a client from setting it, and must not make us lose it. */
    private static final class WrittenIsRead extends JacksonAnnotationIntrospector {
        @Override
        public JsonProperty.@Nullable Access findPropertyAccess(MapperConfig<?> config, Annotated member) {
            JsonProperty.Access access = super.findPropertyAccess(config, member);
            return access == JsonProperty.Access.READ_ONLY ? JsonProperty.Access.READ_WRITE : access;
        }

        @Override
        public JsonIgnoreProperties.Value findPropertyIgnoralByName(MapperConfig<?> config, Annotated annotated) {
            JsonIgnoreProperties.Value ignored = super.findPropertyIgnoralByName(config, annotated);
            return ignored.getAllowGetters() ? ignored.withAllowSetters() : ignored;
        }
    }
}
