package dev.onceward.schema;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * A message that says that a provider is about to be called. It is on the topic before the call starts, so a database
 * that has lost the call's lease can be told from one that has not.
 *
 * @param number counts the command's calls from 1
 * @param at when its lease was taken, by the database's clock
 */
public record CallNotice(UUID commandId, String type, int number, Instant at) {
    public static final String NUMBER = "ce_call";

    public void writeHeaders(BiConsumer<String, String> header) {
        CommandMessage.writeEnvelope(commandId, type, at, header);
        header.accept(NUMBER, Integer.toString(number));
    }

    /** Nothing for any other message. */
    public static Optional<CallNotice> read(Function<String, Optional<String>> header) {
        try {
            return header.apply(NUMBER)
                    .map(number -> new CallNotice(
                            header.apply(CommandMessage.ID).flatMap(Ids::parse).orElseThrow(),
                            header.apply(CommandMessage.TYPE).orElseThrow(),
                            Integer.parseInt(number),
                            Instant.parse(header.apply(CommandMessage.TIME).orElseThrow())));
        } catch (NoSuchElementException | NumberFormatException | DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
