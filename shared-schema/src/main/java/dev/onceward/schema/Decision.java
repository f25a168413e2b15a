package dev.onceward.schema;

import dev.onceward.handler.Outcome;
import dev.onceward.runtime.json.Json;
import org.springframework.util.Assert;

/**
 * What a provider did, or an operator says that it did, as it is stored until the command is settled.
 *
 * @param body the provider's answer, or the problem of a refusal
 */
public record Decision(State state, byte[] body) {

    public static Decision of(Outcome<?> outcome) {
        Ending ending = Ending.of(outcome);
        return new Decision(ending.state(), ending.body());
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
        return exactly && state == State.SUCCEEDED
                ? Outcome.succeeded(Json.MAPPER.readValue(body, answer))
                : new Ending(state, body).read(answer);
    }
}
