package dev.onceward.api.caller;

import static java.util.Objects.requireNonNull;

import dev.onceward.handler.CommandType;
import dev.onceward.schema.TypeNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.springframework.util.Assert;

/** The scopes that guard a type's commands: to submit, to read and to cancel them. */
public final class TypeScopes {
    private final Map<String, List<String>> byType = new HashMap<>();

    public TypeScopes(List<CommandType<?, ?>> types, ClaimSettings settings) {
        types.forEach(type -> byType.put(
                type.name(), new ArrayList<>(Stream.ofNullable(type.scope()).toList())));
        settings.requiredScopes().forEach((name, scope) -> {
            List<String> named = byType.keySet().stream()
                    .filter(type -> TypeNames.isSpelt(type, name))
                    .toList();
            // A slip must not leave a type open.
            Assert.state(
                    !named.isEmpty(),
                    "onceward.caller.required-scopes." + name + " names none of the types "
                            + new TreeSet<>(byType.keySet()));
            named.forEach(type -> requireNonNull(byType.get(type)).add(scope));
        });
    }

    public List<String> of(String type) {
        return byType.getOrDefault(type, List.of());
    }

    public boolean allow(Identity identity, String type) {
        return identity.scopes().containsAll(of(type));
    }

    /** Throws a {@code Refusal} that names the scope. */
    public void require(Identity identity, String type) {
        of(type).forEach(identity::requireScope);
    }
}
