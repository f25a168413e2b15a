package dev.onceward.handler;

/** What a call or a look-up found out. */
public sealed interface Report<A> {

    static <A> Report<A> done(A answer, Evidence evidence) {
        return new Decided<>(Outcome.succeeded(answer), evidence);
    }

    /** The provider has refused for good. Its code becomes that of the rejection. */
    static <A> Report<A> refused(String detail, Evidence evidence) {
        return new Decided<>(Outcome.rejected(evidence.code(), detail), evidence);
    }

    static <A> Report<A> stillWorking() {
        return new Unknown<>("The provider is still working on it");
    }

    static <A> Report<A> unknown(String why) {
        return new Unknown<>(why);
    }

    /** From a call: it provably never left, as when the connection is refused. From a look-up: it is not known there. */
    static <A> Report<A> neverReceived(String why) {
        return new NeverReceived<>(why);
    }

    record Decided<A>(Outcome<A> outcome, Evidence evidence) implements Report<A> {}

    record Unknown<A>(String why) implements Report<A> {}

    record NeverReceived<A>(String why) implements Report<A> {}
}
