package dev.onceward.handler;

import java.util.Optional;

/**
 * Handles a command whose effect lies at another service, where no transaction reaches. A call whose outcome is unknown
 * is repeated only as far as the {@link Provider} makes that safe. Otherwise the command awaits verification.
 *
 * @param <A> what the provider answers when it has acted. It is stored as JSON, and an operator may have to write it
 */
public non-sealed interface ExternalHandler<P, A, R> extends CommandHandler<P, R> {

    /** What the provider can do about a call whose reply was lost. */
    Provider<A> provider();

    /**
     * Runs in a transaction that commits once, before the first call. It may reserve what the call is about, or reject
     * the command, which undoes its writes. A throw undoes them too and costs an attempt.
     *
     * @return the rejection, if there is one
     */
    default Optional<Outcome<R>> prepare(Command<P> command) {
        return Optional.empty();
    }

    /**
     * Sends the request, with {@link Command#id} as its reference. No transaction is open. It runs again only if it
     * provably never left, the provider deduplicates, a look-up allows it, or an operator says so. A throw, like the
     * time limit, means that the provider may have acted. The HTTP client must not retry by itself.
     */
    Report<A> call(Command<P> command);

    /**
     * Asks the provider about the reference, if it {@link Provider#canBeAsked can be asked}. No transaction is open.
     * It may run any number of times, and a throw leaves the doubt as it is.
     */
    default Report<A> lookUp(Command<P> command) {
        throw new UnsupportedOperationException("A handler whose provider can be asked must override lookUp");
    }

    /**
     * Runs in the transaction that makes a prepared command final, so it commits once, for every ending: the provider's
     * success or refusal, a cancellation, or an operator's verdict. It stores what happened, or releases what was reserved. A throw
     * undoes its writes and costs an attempt, and the provider is not called again.
     *
     * @return the command's outcome, which must be a success if the given one is, and a rejection if that is
     */
    Outcome<R> settle(Command<P> command, Outcome<A> outcome);
}
