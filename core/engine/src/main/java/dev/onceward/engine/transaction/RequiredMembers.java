package dev.onceward.engine.transaction;

import dev.onceward.handler.Text;
import dev.onceward.runtime.json.Member;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.groups.Default;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.MergedAnnotations;

/**
 * Finds a member that a payload's class demands and a stored request lacks, as after a rename. No other constraint is
 * checked again: a request that was valid when it was accepted must still run.
 */
final class RequiredMembers {
    private static final List<Class<? extends Annotation>> DEMAND_PRESENCE =
            List.of(NotNull.class, NotBlank.class, NotEmpty.class, Text.class);

    /** @param cascades whether the API validates what it holds */
    private record Rule(Member member, boolean required, boolean cascades) {}

    private static final ClassValue<List<Rule>> RULES = new ClassValue<>() {
        @Override
        protected List<Rule> computeValue(Class<?> type) {
            return Member.of(type).stream()
                    .map(member -> new Rule(
                            member,
                            member.sources().stream().anyMatch(RequiredMembers::isRequired),
                            member.sources().stream().anyMatch(RequiredMembers::cascades)))
                    .filter(rule -> rule.required() || rule.cascades())
                    .toList();
        }
    };

    private RequiredMembers() {}

    /** Its pointer, with {@code *} for an index or a map's key. Null if nothing is missing. */
    static @Nullable String firstMissing(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        if (value instanceof Optional<?> optional) {
            return firstMissing(optional.orElse(null));
        }
        if (value instanceof Map<?, ?> map) {
            return firstMissing(map.values());
        }
        if (value instanceof Object[] array) {
            return firstMissing(Arrays.asList(array));
        }
        return value instanceof Collection<?> elements ? inElements(elements) : inMembers(value);
    }

    private static @Nullable String inElements(Collection<?> elements) {
        for (Object element : elements) {
            String missing = firstMissing(element);
            if (missing != null) {
                return "/*" + missing;
            }
        }
        return null;
    }

    private static @Nullable String inMembers(Object owner) {
        for (Rule rule : RULES.get(owner.getClass())) {
            Object value = rule.member().valueIn(owner);
            String missing = value == null && rule.required() ? "" : rule.cascades() ? firstMissing(value) : null;
            if (missing != null) {
                return "/" + rule.member().jsonName() + missing;
            }
        }
        return null;
    }

    // The API validates the default group only.
    private static boolean isRequired(AnnotatedElement source) {
        return DEMAND_PRESENCE.stream()
                .flatMap(constraint -> MergedAnnotations.from(source).stream(constraint))
                .map(constraint -> List.of(
                        constraint.getRoot().getValue("groups", Class[].class).orElse(new Class<?>[0])))
                .anyMatch(groups -> groups.isEmpty() || groups.contains(Default.class));
    }

    private static boolean cascades(AnnotatedElement source) {
        return source.isAnnotationPresent(Valid.class)
                || holdsValid(
                        source instanceof Field field
                                ? field.getAnnotatedType()
                                : ((Method) source).getAnnotatedReturnType());
    }

    private static boolean holdsValid(AnnotatedType type) {
        return type.isAnnotationPresent(Valid.class)
                || (type instanceof AnnotatedParameterizedType generic
                        && Arrays.stream(generic.getAnnotatedActualTypeArguments())
                                .anyMatch(RequiredMembers::holdsValid));
    }
}
