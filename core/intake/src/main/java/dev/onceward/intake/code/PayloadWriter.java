package dev.onceward.intake.code;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.onceward.runtime.json.Json;
import dev.onceward.runtime.json.StrictJson;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.AnyGetterWriter;
import tools.jackson.databind.ser.BeanPropertyWriter;
import tools.jackson.databind.ser.ValueSerializerModifier;
import tools.jackson.databind.ser.bean.BeanSerializerBase;
import tools.jackson.databind.ser.std.DelegatingSerializer;
import tools.jackson.databind.type.CollectionType;

/** Writes a payload as the request that a client would send for it, so that its handler reads the same payload back. */
final class PayloadWriter {
    private static final JsonMapper MAPPER = Json.builder()
            .annotationIntrospector(new Rules())
            // A class may take a value in its constructor, and have no getter for it.
            .changeDefaultVisibility(visible -> visible.withFieldVisibility(JsonAutoDetect.Visibility.ANY))
            .addModule(new SimpleModule("payloads").setSerializerModifier(new ReadableOnly()))
            .build();

    private PayloadWriter() {}

    static byte[] write(Object payload) {
        // As bytes, Jackson escapes a lone surrogate, which the intake then refuses. A string would turn it into "?".
        try {
            return MAPPER.writeValueAsBytes(payload);
        } catch (JacksonException e) {
            throw new IllegalArgumentException("The payload cannot be stored as JSON: " + e.getOriginalMessage(), e);
        }
    }

    /** The request that this release would write for a stored one. Nothing if it does not fit the class. */
    static Optional<byte[]> rewrite(byte[] stored, Class<?> payloadClass) {
        try {
            return Optional.of(
                    MAPPER.writeValueAsBytes(Json.MAPPER.treeToValue(StrictJson.parse(stored), payloadClass)));
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }

    private static final class Rules extends JacksonAnnotationIntrospector {
        // A member that is hidden from answers, such as a card's number, is still meant for the handler.
        @Override
        public JsonProperty.@Nullable Access findPropertyAccess(MapperConfig<?> config, Annotated member) {
            JsonProperty.Access access = super.findPropertyAccess(config, member);
            return access == JsonProperty.Access.WRITE_ONLY ? JsonProperty.Access.READ_WRITE : access;
        }

        // Leaving null out keeps the fingerprint when a release adds a member. In other classes it would give way to a
        // field's initial value, and so would whatever a @JsonInclude leaves out.
        @Override
        public JsonInclude.Value findPropertyInclusion(MapperConfig<?> config, Annotated annotated) {
            return annotated instanceof AnnotatedClass type && type.getRawType().isRecord()
                    ? JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.USE_DEFAULTS)
                    : JsonInclude.Value.empty();
        }
    }

    private static final class ReadableOnly extends ValueSerializerModifier {
        // A getter such as an @AssertTrue's would become a member that the class does not know.
        @Override
        public List<BeanPropertyWriter> changeProperties(
                SerializationConfig config, BeanDescription.Supplier bean, List<BeanPropertyWriter> all) {
            Set<String> readable = Json.describe(bean.getBeanClass(), true).findProperties().stream()
                    .filter(BeanPropertyDefinition::couldDeserialize)
                    // An unwrapped member is read under a made-up name.
                    .flatMap(member -> Stream.of(member.getName(), member.getInternalName()))
                    .collect(Collectors.toSet());
            // A class with a builder, or with a creator that delegates, is read through another class.
            return readable.isEmpty() || isReadThroughBuilder(bean.getBeanClass())
                    ? all
                    : all.stream()
                            .filter(member -> member instanceof AnyGetterWriter || readable.contains(member.getName()))
                            .collect(Collectors.toCollection(ArrayList::new));
        }

        @Override
        public ValueSerializer<?> modifySerializer(
                SerializationConfig config, BeanDescription.Supplier bean, ValueSerializer<?> usual) {
            return usual instanceof BeanSerializerBase ? IgnoredMembersCheck.around(usual, bean.getBeanClass()) : usual;
        }

        @Override
        public ValueSerializer<?> modifyCollectionSerializer(
                SerializationConfig config,
                CollectionType type,
                BeanDescription.Supplier bean,
                ValueSerializer<?> usual) {
            return type.isTypeOrSubTypeOf(Set.class) ? new StableOrder(usual) : usual;
        }

        private static boolean isReadThroughBuilder(Class<?> type) {
            JsonDeserialize how = type.getAnnotation(JsonDeserialize.class);
            return how != null && how.builder() != Void.class;
        }
    }

    /** The order of a hashed set may differ from one JVM to the next, as that of {@code Set.of} does. */
    private static final class StableOrder extends DelegatingSerializer {
        StableOrder(ValueSerializer<?> usual) {
            super(usual);
        }

        @Override
        protected ValueSerializer<Object> newDelegatingInstance(ValueSerializer<?> usual) {
            return new StableOrder(usual);
        }

        @Override
        public void serialize(Object set, JsonGenerator out, SerializationContext context) {
            boolean isOrdered = set instanceof LinkedHashSet || set instanceof SortedSet || set instanceof EnumSet;
            super.serialize(isOrdered ? set : sorted((Set<?>) set), out, context);
        }

        private static Set<?> sorted(Set<?> set) {
            return set.stream()
                    .map(element -> new SimpleEntry<>(MAPPER.writeValueAsString(element), element))
                    .sorted(Map.Entry.comparingByKey())
                    .map(Map.Entry::getValue)
                    .collect(Collectors.toCollection(LinkedHashSet::new));
        }
    }
}
