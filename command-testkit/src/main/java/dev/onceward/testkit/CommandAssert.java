package dev.onceward.testkit;

import static java.util.Objects.requireNonNullElse;

import dev.onceward.runtime.json.Json;
import dev.onceward.schema.State;
import org.assertj.core.api.AbstractAssert;

/** Assertions on a command's record. A failure shows its state, and its outcome or its last error. */
public final class CommandAssert<R> extends AbstractAssert<CommandAssert<R>, TestCommand<R>> {

    CommandAssert(TestCommand<R> command) {
        super(command, CommandAssert.class);
    }

    public CommandAssert<R> hasSucceeded() {
        return hasState(State.SUCCEEDED);
    }

    public CommandAssert<R> hasSucceededWith(R result) {
        return expect(result.equals(actual.result()), "the result " + result);
    }

    public CommandAssert<R> isRejectedWith(String code) {
        hasState(State.REJECTED);
        return expect(
                Json.MAPPER
                        .readTree(actual.snapshot().body())
                        .path("code")
                        .asString()
                        .equals(code),
                "the code " + code);
    }

    public CommandAssert<R> isPending() {
        return hasState(State.PENDING);
    }

    public CommandAssert<R> isParked() {
        return hasState(State.PARKED);
    }

    public CommandAssert<R> isAwaitingVerification() {
        return hasState(State.AWAITING_VERIFICATION);
    }

    /** Those that have ended, well or badly. */
    public CommandAssert<R> hasAttempts(int attempts) {
        return expect(actual.snapshot().attempts() == attempts, attempts + " attempts");
    }

    public CommandAssert<R> hasLastErrorContaining(String text) {
        return expect(
                requireNonNullElse(actual.snapshot().lastError(), "").contains(text), "a last error with " + text);
    }

    private CommandAssert<R> hasState(State state) {
        return expect(actual.state() == state, "the state " + state.word());
    }

    private CommandAssert<R> expect(boolean holds, String expectation) {
        if (!holds) {
            throw failure("Expected %s, but found %s", expectation, actual);
        }
        return this;
    }
}
