package dev.onceward.schema;

import dev.onceward.handler.Outcome;
import dev.onceward.schema.json.Json;
import tools.jackson.databind.JsonNode;

/**
 * What a provider did, or an operator says that it did, as it is stored until the command is settled.
 *
 * @param body the provider's answer, or the code and the detail of a refusal
 */
public record Decision(State state, byte[] body) {

    public static Decision of(Outcome<?> outcome) {
        return outcome instanceof Outcome.Succeeded<?> succeeded
                ? new Decision(State.SUCCEEDED, Json.write(succeeded.result()))
                : new Decision(State.REJECTED, Json.write(outcome));
    }

    public <A> Outcome<A> read(Class<A> answer) {
        JsonNode json = Json.MAPPER.readTree(body);
        return state == State.SUCCEEDED
                ? Outcome.succeeded(Json.MAPPER.treeToValue(json, answer))
                : Outcome.rejected(
                        json.path("code").asString(), json.path("detail").asString());
    }
}
