package dev.onceward.handler;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** What a call or a look-up found out. */
public sealed interface Report<A> {

    /** The provider has acted. Without an answer the command is parked, until an operator supplies one. */
    static <A> Report<A> done(@Nullable A answer, @Nullable Evidence evidence) {
        Evidence given = requireNonNullElse(evidence, Evidence.NONE);
        return answer == null ? new DoneWithoutAnswer<>(given) : new Decided<>(Outcome.succeeded(answer), given);
    }

    /** The provider has refused for good. Its code becomes that of the rejection, or {@code refused} if it gave none. */
    static <A> Report<A> refused(@Nullable String detail, @Nullable Evidence evidence) {
        Evidence given = requireNonNullElse(evidence, Evidence.NONE);
        String code = given.code().isBlank() ? "refused" : given.code();
        return new Decided<>(Outcome.rejected(code, requireNonNullElse(detail, "The provider refused.")), given);
    }

    static <A> Report<A> stillWorking() {
        return new Unknown<>("The provider is still working on it");
    }

    static <A> Report<A> unknown(@Nullable String why) {
        return new Unknown<>(requireNonNullElse(why, "The outcome is unknown"));
    }

    /** From a call: it provably never left, as when the connection is refused. From a look-up: it is not known there. */
    static <A> Report<A> neverReceived(@Nullable String why) {
        return new NeverReceived<>(requireNonNullElse(why, "The provider never received it"));
    }

    record Decided<A>(Outcome<A> outcome, Evidence evidence) implements Report<A> {}

    record DoneWithoutAnswer<A>(Evidence evidence) implements Report<A> {}

    record Unknown<A>(String why) implements Report<A> {}

    record NeverReceived<A>(String why) implements Report<A> {}
}
