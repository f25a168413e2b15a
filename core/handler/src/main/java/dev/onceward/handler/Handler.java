package dev.onceward.handler;

/** Handles one command at a time. Many calls run side by side. */
public non-sealed interface Handler<P, R> extends CommandHandler<P, R> {

    /**
     * Runs alone in the Spring transaction that holds the command's claim and stores its outcome, so its database
     * writes commit once. It may run again after a rollback: leave anything that cannot be rolled back to an
     * after-commit hook. A rejection undoes its writes. A throw undoes them too and costs an attempt; after the last
     * one the command is parked.
     */
    Outcome<R> handle(Command<P> command);
}
