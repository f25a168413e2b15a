package dev.onceward.runtime.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashSet;
import java.util.Set;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.ClassIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.type.LogicalType;

/** Our own mapper, which converts nothing silently. It is no bean, so the application's JSON settings stay its own. */
public final class Json {
    public static final JsonMapper MAPPER = builder().build();

    private Json() {}

    /** What Jackson finds in a class, for reading it or for writing it. */
    public static BeanDescription describe(Class<?> type, boolean forReading) {
        MapperConfig<?> config = forReading ? MAPPER.deserializationConfig() : MAPPER.serializationConfig();
        ClassIntrospector classes = config.classIntrospectorInstance().forOperation(config);
        JavaType resolved = MAPPER.constructType(type);
        AnnotatedClass annotated = classes.introspectClassAnnotations(resolved);
        return forReading
                ? classes.introspectForDeserialization(resolved, annotated)
                : classes.introspectForSerialization(resolved, annotated);
    }

    /** The settings of {@link #MAPPER}. Each layer wraps the deserializers that the layers before it made. */
    public static JsonMapper.Builder builder(ValueDeserializerModifier... layers) {
        JsonMapper.Builder builder = JsonMapper.builder()
                .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
                .withCoercionConfig(
                        LogicalType.Textual,
                        text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
                .withCoercionConfigDefaults(any -> any.setCoercion(CoercionInputShape.EmptyString, CoercionAction.Fail))
                // In the order in which its elements were sent.
                .addModule(new SimpleModule("sets").addAbstractTypeMapping(Set.class, LinkedHashSet.class));
        // Jackson applies the modifier that was added last first.
        for (int i = layers.length - 1; i >= -1; i--) {
            builder.addModule(
                    new SimpleModule("layer " + i).setDeserializerModifier(i < 0 ? new WholeNumbers() : layers[i]));
        }
        return builder;
    }

    public static byte[] write(Object value) {
        return MAPPER.writeValueAsString(value).getBytes(UTF_8);
    }
}
