package dev.onceward.runtime.tracing;

import dev.onceward.runtime.json.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The headers that carry a trace from a request, through its record and its message, to its handler.
 *
 * @param byName such as W3C's {@code traceparent} and {@code tracestate}
 */
public record TraceHeaders(Map<String, String> byName) {
    public static final TraceHeaders NONE = new TraceHeaders(Map.of());

    private static final String PARENT = "traceparent";
    private static final String STATE = "tracestate";
    private static final Pattern VALID_PARENT =
            Pattern.compile("00-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}");
    // W3C asks that 512 characters be passed on, and allows dropping more.
    private static final Pattern VALID_STATE = Pattern.compile("[\\t -~]{1,512}");

    /** W3C's two headers, as far as they are well formed. */
    public static TraceHeaders w3c(Function<String, @Nullable String> header) {
        String parent = header.apply(PARENT);
        if (parent == null || !VALID_PARENT.matcher(parent).matches()) {
            return NONE;
        }
        String state = header.apply(STATE);
        return new TraceHeaders(
                state != null && VALID_STATE.matcher(state).matches()
                        ? Map.of(PARENT, parent, STATE, state)
                        : Map.of(PARENT, parent));
    }

    /** The reverse of {@link #traceparent} and {@link #othersAsJson}. */
    public static TraceHeaders of(@Nullable String traceparent, @Nullable String othersAsJson) {
        if (othersAsJson == null) {
            return traceparent == null ? NONE : new TraceHeaders(Map.of(PARENT, traceparent));
        }
        Map<String, String> all = new HashMap<>();
        Json.MAPPER.readTree(othersAsJson).forEachEntry((name, value) -> all.put(name, value.asString()));
        if (traceparent != null) {
            all.put(PARENT, traceparent);
        }
        return new TraceHeaders(all);
    }

    public boolean isEmpty() {
        return byName.isEmpty();
    }

    public @Nullable String traceparent() {
        return byName.get(PARENT);
    }

    /** Null if there are no others. */
    public @Nullable String othersAsJson() {
        if (byName.size() == (byName.containsKey(PARENT) ? 1 : 0)) {
            return null;
        }
        Map<String, String> others = new HashMap<>(byName);
        others.remove(PARENT);
        return Json.MAPPER.writeValueAsString(others);
    }
}
