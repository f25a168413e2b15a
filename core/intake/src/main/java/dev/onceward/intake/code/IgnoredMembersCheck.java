package dev.onceward.intake.code;

import dev.onceward.runtime.json.Json;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.util.ReflectionUtils;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.jsontype.TypeSerializer;
import tools.jackson.databind.ser.std.DelegatingSerializer;
import tools.jackson.databind.util.ClassUtil;

/** Refuses a payload with a value in a member that Jackson does not read, as its handler would silently get none. */
final class IgnoredMembersCheck extends DelegatingSerializer {
    private final List<Field> ignored;

    private IgnoredMembersCheck(ValueSerializer<?> usual, List<Field> ignored) {
        super(usual);
        this.ignored = ignored;
    }

    /** The usual serializer, if the class has no such member. */
    static ValueSerializer<?> around(ValueSerializer<?> usual, Class<?> type) {
        BeanDescription read = Json.describe(type, true);
        read.findProperties(); // This collects the ignored names.
        List<Field> ignored = read.getIgnoredPropertyNames().stream()
                .flatMap(name -> Stream.ofNullable(ReflectionUtils.findField(type, name)))
                .filter(field -> !Modifier.isTransient(field.getModifiers())
                        && !Modifier.isStatic(field.getModifiers())
                        && field.trySetAccessible())
                .toList();
        return ignored.isEmpty() ? usual : new IgnoredMembersCheck(usual, ignored);
    }

    @Override
    protected ValueSerializer<Object> newDelegatingInstance(ValueSerializer<?> usual) {
        return new IgnoredMembersCheck(usual, ignored);
    }

    @Override
    public void serialize(Object value, JsonGenerator out, SerializationContext context) {
        requireUnset(value, context);
        super.serialize(value, out, context);
    }

    @Override
    public void serializeWithType(Object value, JsonGenerator out, SerializationContext context, TypeSerializer types) {
        requireUnset(value, context);
        super.serializeWithType(value, out, context, types);
    }

    private void requireUnset(Object owner, SerializationContext context) {
        for (Field field : ignored) {
            Object unset = field.getType().isPrimitive() ? ClassUtil.defaultValue(field.getType()) : null;
            if (!Objects.equals(ReflectionUtils.getField(field, owner), unset)) {
                throw DatabindException.from(
                        context,
                        "%s.%s has a value, but is ignored or read-only in JSON, so the handler would not get it. Remove the annotation, or make the field transient"
                                .formatted(owner.getClass().getName(), field.getName()));
            }
        }
    }
}
