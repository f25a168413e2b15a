package dev.onceward.schema;

import dev.onceward.handler.Outcome;
import dev.onceward.runtime.http.Problem;
import dev.onceward.runtime.json.Json;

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
                    Problem.of(422, rejected.code(), rejected.detail()).toJson());
        }
        return new Ending(State.SUCCEEDED, Json.write(((Outcome.Succeeded<?>) outcome).result()));
    }

    public boolean isRejection() {
        return state == State.REJECTED;
    }
}
