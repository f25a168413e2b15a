package dev.onceward.intake.validation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.onceward.runtime.json.Json;
import dev.onceward.runtime.json.Member;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ElementKind;
import jakarta.validation.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** Finds where a broken constraint lies in the request, by walking the payload and its JSON side by side. */
final class ViolationPointer {
    private final JsonNode request;
    private final ConstraintViolation<?> violation;
    private JsonPointer pointer = JsonPointer.empty();
    private @Nullable Object value;
    // Of the members of an unwrapped object, which stand in that of its parent.
    private UnaryOperator<String> naming = UnaryOperator.identity();

    private ViolationPointer(JsonNode request, ConstraintViolation<?> violation) {
        this.request = request;
        this.violation = violation;
        value = violation.getRootBean();
    }

    static String of(ConstraintViolation<?> violation, JsonNode request) {
        var walk = new ViolationPointer(request, violation);
        for (Path.Node node : violation.getPropertyPath()) {
            if (walk.value instanceof Optional<?> optional) {
                walk.value = optional.orElse(null);
            }
            if (node.isInIterable() && !walk.enterElement(node)) {
                break;
            }
            if (node.getKind() == ElementKind.PROPERTY) {
                walk.enterMember(node.getName());
            }
        }
        return walk.pointer.toString();
    }

    private boolean enterElement(Path.Node node) {
        if (node.getKey() != null) {
            pointer = pointer.appendProperty(Json.MAPPER
                    .valueToTree(node.getKey())
                    .asString(node.getKey().toString()));
            value = value instanceof Map<?, ?> map ? map.get(node.getKey()) : null;
            return true;
        }
        List<?> elements = value instanceof Object[] array
                ? Arrays.asList(array)
                : value instanceof List<?> list
                        ? list
                        : value instanceof Collection<?> other ? new ArrayList<>(other) : List.of();
        // A set has no indexes, but ours keep the order in which they were sent.
        int index = node.getIndex() != null
                ? node.getIndex()
                : Math.max(elements.indexOf(violation.getLeafBean()), elements.indexOf(violation.getInvalidValue()));
        if (index >= 0) {
            pointer = pointer.appendIndex(index);
            value = index < elements.size() ? elements.get(index) : null;
        }
        return index >= 0;
    }

    private void enterMember(String javaName) {
        Object owner = value;
        if (request.at(pointer).isValueNode()) {
            return; // A class that wraps one value has no members in JSON.
        }
        Optional<Member> member = Stream.ofNullable(owner)
                .flatMap(bean -> Member.of(bean.getClass()).stream())
                .filter(candidate -> candidate.javaName().equals(javaName))
                .findAny();
        value = member.map(found -> found.valueIn(requireNonNull(owner))).orElse(null);
        JsonUnwrapped unwrapping = member.map(Member::unwrapping).orElse(null);
        UnaryOperator<String> outer = naming;
        if (unwrapping != null) {
            naming = name -> outer.apply(unwrapping.prefix() + name + unwrapping.suffix());
            return;
        }
        List<String> spellings = member.map(Member::spellings).orElse(List.of(javaName)).stream()
                .map(outer)
                .toList();
        pointer = pointer.appendProperty(
                spellings.stream().filter(request.at(pointer)::has).findFirst().orElse(spellings.get(0)));
        naming = UnaryOperator.identity();
    }
}
