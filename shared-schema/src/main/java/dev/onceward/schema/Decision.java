package dev.onceward.schema;

import dev.onceward.handler.Outcome;
import dev.onceward.runtime.json.Json;
import org.springframework.util.Assert;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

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

    /** The provider acted, but what it answered cannot be stored. */
    public static Decision withoutAnswer() {
        return new Decision(State.SUCCEEDED, new byte[0]);
    }

    /**
     * The outcome that it holds.
     *
     * @param exactly false for a provider's own answer, whose class may write members that it does not read
     */
    public <A> Outcome<A> read(Class<A> answer, boolean exactly) {
        Assert.state(body.length > 0, "The provider has acted, but its answer is missing. Give it in a verdict");
        ObjectReader reader = Json.MAPPER.readerFor(answer);
        JsonNode json = Json.MAPPER.readTree(body);
        return state == State.SUCCEEDED
                ? Outcome.succeeded(
                        (exactly ? reader : reader.without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES))
                                .<A>readValue(json))
                : Outcome.rejected(
                        json.path("code").asString(), json.path("detail").asString());
    }
}
