package dev.onceward.api.caller;

import dev.onceward.api.http.Refusal;
import dev.onceward.handler.Caller;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A caller whose token has been verified, with the scopes that it grants. */
public record Identity(Caller caller, Set<String> scopes) {

    public void requireScope(@Nullable String scope) {
        if (scope != null && !scopes.contains(scope)) {
            throw Refusal.forbidden("The token lacks the scope " + scope + ".");
        }
    }
}
