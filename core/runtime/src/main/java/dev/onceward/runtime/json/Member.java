package dev.onceward.runtime.json;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;
import tools.jackson.databind.PropertyName;
import tools.jackson.databind.introspect.BeanPropertyDefinition;

/**
 * A member of a class that is read from JSON.
 *
 * @param spellings its name in JSON, and then its aliases
 * @param unwrapping present if its own members stand in its parent's object
 */
public record Member(
        String javaName, List<String> spellings, @Nullable JsonUnwrapped unwrapping, List<AccessibleObject> sources) {
    private static final ClassValue<List<Member>> OF_CLASS = new ClassValue<>() {
        @Override
        protected List<Member> computeValue(Class<?> type) {
            return Json.describe(type, true).findProperties().stream()
                    .map(property -> from(type, property))
                    .toList();
        }
    };

    public static List<Member> of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    public String jsonName() {
        return spellings.get(0);
    }

    /** Null too if the class has neither a field nor a getter for it. */
    public @Nullable Object valueIn(Object owner) {
        if (sources.isEmpty()) {
            return null;
        }
        return sources.get(0) instanceof Field field
                ? ReflectionUtils.getField(field, owner)
                : ReflectionUtils.invokeMethod((Method) sources.get(0), owner);
    }

    private static Member from(Class<?> type, BeanPropertyDefinition property) {
        List<AccessibleObject> sources = Stream.<@Nullable AccessibleObject>of(
                        ReflectionUtils.findField(type, property.getInternalName()),
                        property.hasGetter() ? property.getGetter().getAnnotated() : null)
                .filter(source -> source != null && source.trySetAccessible())
                .toList();
        return new Member(
                property.getInternalName(),
                Stream.concat(
                                Stream.of(property.getName()),
                                property.findAliases().stream().map(PropertyName::getSimpleName))
                        .toList(),
                Optional.ofNullable(property.getPrimaryMember())
                        .map(member -> member.getAnnotation(JsonUnwrapped.class))
                        .orElse(null),
                sources);
    }
}
