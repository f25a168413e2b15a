package dev.onceward.handler;

import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * A kind of command. The API serves the type of every handler bean, and every bean of this class.
 *
 * @param name what stored records call it, so it must never change
 * @param path the literal path that it is posted to; null for a type that only code submits
 * @param payload the class that a request is bound to and validated as
 * @param result the class that a success is written from
 * @param scope the scope that a caller's token must have, if any
 */
public record CommandType<P, R>(
        String name,
        @Nullable String path,
        Class<P> payload,
        Class<R> result,
        @Nullable String scope) {

    public CommandType {
        Assert.isTrue(
                name.matches("[a-z][a-z0-9-]{0,63}"),
                "A command type's name is up to 64 lower-case letters, digits and hyphens, not '" + name + "'");
        Assert.isTrue(
                path == null || (path.matches("(/[\\w~-][\\w.~-]*)+") && !(path + "/").startsWith("/commands/")),
                "The path of " + name + " must be literal, like /orders, and outside /commands, not '" + path + "'");
    }

    public static <P, R> CommandType<P, R> of(String name, String path, Class<P> payload, Class<R> result) {
        return new CommandType<>(name, path, payload, result, null);
    }

    /** A type with no route of its own. Code submits it through {@link Commands}, as a controller of yours may. */
    public static <P, R> CommandType<P, R> internal(String name, Class<P> payload, Class<R> result) {
        return new CommandType<>(name, null, payload, result, null);
    }

    /** This type, with its route and {@code /commands} refused to callers whose token lacks the scope. */
    public CommandType<P, R> requiringScope(String scope) {
        return new CommandType<>(name, path, payload, result, scope);
    }
}
