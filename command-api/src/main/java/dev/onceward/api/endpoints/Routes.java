package dev.onceward.api.endpoints;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.onceward.api.http.Refusal;
import dev.onceward.handler.CommandType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Which endpoint a method and a path lead to. */
public final class Routes {
    private static final String COMMANDS = "/commands";
    private static final String CANCEL = "/cancel";

    private final Map<String, Endpoint> submitting = new HashMap<>();
    private final List<CommandType<?, ?>> types = new ArrayList<>();
    private final StatusEndpoints status;

    public Routes(List<CommandType<?, ?>> types, Function<CommandType<?, ?>, Endpoint> submit, StatusEndpoints status) {
        this.status = status;
        Set<String> names = new HashSet<>();
        for (CommandType<?, ?> type : types.stream().distinct().toList()) {
            Assert.state(
                    names.add(type.name()),
                    "Two different command types are named " + type.name() + ". Rename one, or share one constant.");
            String path = type.path();
            if (path != null) {
                Assert.state(
                        submitting.put(path, submit.apply(type)) == null,
                        "Two command types have the path " + path + ". Give " + type.name() + " another.");
                this.types.add(type);
            }
        }
    }

    /** Those that have a route. */
    public List<CommandType<?, ?>> types() {
        return types;
    }

    public boolean takes(String method, String path) {
        return find(method, path) != null;
    }

    /** Whether a POST to the path takes effect once for each key. */
    boolean submitsAt(String path) {
        return submitting.containsKey(path);
    }

    /** Whether the path is ours or lies under one of ours, as those of a pack's controllers do. */
    boolean covers(String path) {
        return submitsAt(path)
                || isUnder(path, COMMANDS)
                || submitting.keySet().stream().anyMatch(ours -> isUnder(path, ours));
    }

    /** Null for a request that is the application's. */
    @Nullable
    Endpoint find(String method, String path) {
        if (!isUnder(path, COMMANDS)) {
            // The application may well list its orders at the path where we take them.
            return method.equals("POST") ? submitting.get(path) : null;
        }
        if (path.equals(COMMANDS)) {
            return only("GET", method, status::list);
        }
        String rest = path.substring(COMMANDS.length() + 1);
        if (rest.equals("by-key")) {
            return only("GET", method, status::byKey);
        }
        if (rest.endsWith(CANCEL)) {
            String id = rest.substring(0, rest.length() - CANCEL.length());
            return only("POST", method, (exchange, identity) -> status.cancel(id, exchange, identity));
        }
        return only("GET", method, (exchange, identity) -> status.byId(rest, exchange, identity));
    }

    private static Endpoint only(String allowed, String method, Endpoint endpoint) {
        return method.equals(allowed)
                ? endpoint
                : (exchange, identity) -> failedFuture(Refusal.methodNotAllowed(allowed));
    }

    private static boolean isUnder(String path, String parent) {
        return path.startsWith(parent) && (path.length() == parent.length() || path.charAt(parent.length()) == '/');
    }
}
