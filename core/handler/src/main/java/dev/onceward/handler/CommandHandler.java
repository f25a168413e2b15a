package dev.onceward.handler;

/** What the kinds of handler have in common. For all of them: return what you decided; throw when you could not. */
public sealed interface CommandHandler<P, R> permits Handler, BatchHandler, ExternalHandler {

    CommandType<P, R> type();
}
