package dev.onceward.schema;

import dev.onceward.handler.Outcome;
import dev.onceward.runtime.http.Problem;
import dev.onceward.runtime.json.Json;
import dev.onceward.runtime.json.ResultReader;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * How a command ended.
 *
 * @param body the result or the problem, in the bytes that every retry gets
 */
public record Ending(State state, byte[] body) {

    public static Ending of(Outcome<?> outcome) {
        if (outcome instanceof Outcome.Rejected<?> rejected) {
            return new Ending(
                    State.REJECTED,
                    new Problem(rejected.status(), rejected.code(), rejected.detail(), rejected.members())
                            .with("state", State.REJECTED.word())
                            .toJson());
        }
        return new Ending(State.SUCCEEDED, Json.write(((Outcome.Succeeded<?>) outcome).result()));
    }

    /** The reverse of {@link #of}. */
    public <R> Outcome<R> read(Class<R> result) {
        return isRejection() ? rejectionIn(body) : Outcome.succeeded(ResultReader.read(body, result));
    }

    /** Reads a problem, or just a code and a detail. */
    public static <R> Outcome.Rejected<R> rejectionIn(byte[] problem) {
        JsonNode json = Json.MAPPER.readTree(problem);
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        json.forEachEntry((name, value) -> members.put(name, Json.MAPPER.treeToValue(value, Object.class)));
        members.keySet().removeAll(Outcome.Rejected.STANDARD_MEMBERS);
        return new Outcome.Rejected<>(
                json.path("code").asString(),
                json.path("detail").asString(),
                json.path("status").asInt(422),
                members);
    }

    public boolean isRejection() {
        return state == State.REJECTED;
    }
}
