package dev.onceward.handler;

import java.util.Optional;

/**
 * Submits commands from code, such as a controller, a listener or a scheduled job. It is a bean wherever the API's or the
 * processor's library is. It checks no rights: the code that calls it does.
 */
public interface Commands {
    /**
     * Records a command, unless the caller has used the key for this type before. Call it any number of times with the
     * same key and payload: the command takes effect once.
     *
     * <p>With no transaction open, it returns when the record has committed. Inside a transaction on Onceward's data
     * source it joins: a rollback leaves nothing, and the command starts after the commit.
     *
     * @param key 1 to 255 printable ASCII characters
     * @throws jakarta.validation.ConstraintViolationException if the payload is invalid. Nothing was stored
     * @throws KeyReusedException if the key was used with another payload
     * @throws RetryLaterException if the command could not be recorded now, or it is not known whether it was
     * @throws IllegalArgumentException for a malformed key or caller, or a payload that JSON would not hold whole
     * @throws IllegalStateException inside a transaction that is read-only, or on another data source, or if an
     *     internal type's result could not be read back
     */
    <P, R> Ticket<R> submit(CommandType<P, R> type, Caller caller, String key, P payload);

    /**
     * The command under the caller's key, however it was submitted. Inside a transaction it also finds those that the
     * transaction has submitted.
     *
     * @throws RetryLaterException if the database does not answer
     */
    <R> Optional<Ticket<R>> find(CommandType<?, R> type, Caller caller, String key);
}
