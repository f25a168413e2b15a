package dev.onceward.runtime.json;

import dev.onceward.handler.CommandHandler;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.ExternalHandler;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.Spliterators;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.deser.AbstractDeserializer;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.deser.std.ContainerDeserializerBase;
import tools.jackson.databind.ser.bean.BeanSerializerBase;
import tools.jackson.databind.ser.impl.UnknownSerializer;

/** Refuses a class whose values could not be stored as JSON and read back. Otherwise that would show only after the effect. */
public final class StorableClasses {
    private static final ClassValue<Optional<String>> OBSTACLES = new ClassValue<>() {
        @Override
        protected Optional<String> computeValue(Class<?> type) {
            try {
                return type == Void.class
                        ? Optional.of("it has no value. Use a record without components")
                        : obstacle(
                                Json.MAPPER
                                        ._deserializationContext()
                                        .findRootValueDeserializer(Json.MAPPER.constructType(type)),
                                new HashSet<>());
            } catch (JacksonException e) {
                return Optional.of(e.getOriginalMessage());
            }
        }
    };

    private StorableClasses() {}

    /** Checks the provider's answer, and the result as {@link #requireForResult} does. */
    public static void requireFor(CommandHandler<?, ?> handler) {
        requireForResult(handler.type());
        if (handler instanceof ExternalHandler<?, ?, ?> external) {
            require(external.provider().answer(), "The provider's answer for", handler.type());
        }
    }

    /** A route replays a result's bytes, so only the result of a type without one must be readable. */
    public static void requireForResult(CommandType<?, ?> type) {
        if (type.path() == null) {
            require(type.result(), "The result of", type);
        }
    }

    private static void require(Class<?> stored, String role, CommandType<?, ?> type) {
        OBSTACLES.get(stored).ifPresent(why -> {
            throw new IllegalStateException("%s %s, %s, cannot be stored as JSON and read back: %s."
                    .formatted(role, type.name(), stored.getName(), why));
        });
    }

    private static Optional<String> obstacle(@Nullable ValueDeserializer<?> reader, Set<Class<?>> seen) {
        if (reader instanceof AbstractDeserializer && !hasSubtypes(reader.handledType())) {
            return Optional.of(reader.handledType().getName() + " is abstract, and has no @JsonTypeInfo");
        }
        if (reader instanceof ContainerDeserializerBase<?> container) {
            return obstacle(container.getContentDeserializer(), seen);
        }
        if (!(reader instanceof BeanDeserializerBase bean) || !seen.add(bean.handledType())) {
            return Optional.empty();
        }
        Class<?> type = bean.handledType();
        ValueInstantiator maker = bean.getValueInstantiator();
        boolean makesObjects =
                maker.canCreateUsingDefault() || maker.canCreateFromObjectWith() || maker.canCreateUsingDelegate();
        if (!(writerOf(type) instanceof BeanSerializerBase ? makesObjects : maker.canInstantiate())) {
            return Optional.of(type.getName() + " has no constructor that Jackson can use. Mark one with @JsonCreator");
        }
        if (hidesAllItsFields(type)) {
            return Optional.of(type.getName() + " has no getter for any of its fields");
        }
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(bean.properties(), 0), false)
                .filter(property -> !property.hasValueTypeDeserializer())
                .flatMap(property -> obstacle(property.getValueDeserializer(), seen).stream())
                .findFirst();
    }

    private static boolean hasSubtypes(Class<?> type) {
        return Json.MAPPER._deserializationContext().findTypeDeserializer(Json.MAPPER.constructType(type)) != null;
    }

    private static boolean hidesAllItsFields(Class<?> type) {
        ValueSerializer<?> writer = writerOf(type);
        return (writer instanceof UnknownSerializer
                        || (writer instanceof BeanSerializerBase bean
                                && !bean.properties().hasNext()))
                && Arrays.stream(type.getDeclaredFields())
                        .anyMatch(field -> !Modifier.isStatic(field.getModifiers()) && !field.isSynthetic());
    }

    private static ValueSerializer<?> writerOf(Class<?> type) {
        return Json.MAPPER._serializationContext().findValueSerializer(type);
    }
}
