package dev.onceward.client;

/**
 * A command type, as a client knows it.
 *
 * @param name such as {@code create-order}
 * @param path such as {@code /orders}
 * @param payload the class that requests are written from
 * @param result the class that results are read as; members that it lacks are ignored
 */
public record RemoteType<P, R>(String name, String path, Class<P> payload, Class<R> result) {}
