package dev.onceward.api;

import dev.onceward.handler.Outcome;
import dev.onceward.handler.Ticket;
import dev.onceward.intake.code.RecordedTicket;
import java.net.URI;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * What a controller method returns to answer for a command as Onceward's own routes do: 202 while it is unfinished, the
 * problem of a rejection, or the result. The result goes through the application's own converters, with 200 or the
 * method's {@code @ResponseStatus}, the same on every replay. Any wait starts after the method and its transaction have
 * ended, and holds no thread.
 */
public final class CommandResponse<R> {
    final RecordedTicket<R> ticket;
    final Duration patience;
    final @Nullable Function<? super R, URI> location;
    final boolean hasContent;
    final Function<Outcome.Rejected<R>, @Nullable RuntimeException> exception;

    private CommandResponse(
            RecordedTicket<R> ticket,
            Duration patience,
            @Nullable Function<? super R, URI> location,
            boolean hasContent,
            Function<Outcome.Rejected<R>, @Nullable RuntimeException> exception) {
        this.exception = exception;
        this.ticket = ticket;
        this.patience = patience;
        this.location = location;
        this.hasContent = hasContent;
    }

    /** Waits only if the client sends {@code Prefer: wait}. */
    public static <R> CommandResponse<R> of(Ticket<R> ticket) {
        Assert.isInstanceOf(RecordedTicket.class, ticket, "The ticket must come from Onceward's Commands bean");
        return new CommandResponse<>((RecordedTicket<R>) ticket, Duration.ZERO, null, true, rejection -> null);
    }

    /** Waits this long for the outcome, unless the client's {@code Prefer: wait} asks for another time. */
    public CommandResponse<R> waitingUpTo(Duration patience) {
        Assert.isTrue(!patience.isNegative(), "The patience must not be negative");
        return new CommandResponse<>(ticket, patience, location, hasContent, exception);
    }

    /** Answers a success with 201 and a {@code Location}. The function runs for each such answer, on a request's thread. */
    public CommandResponse<R> created(Function<? super R, URI> location) {
        return new CommandResponse<>(ticket, patience, location, hasContent, exception);
    }

    /**
     * Answers a rejection by throwing an exception, so that the application's {@code @ExceptionHandler} words it as it did
     * before. The function runs for each such answer. Where it returns null, the answer is Onceward's problem document.
     */
    public CommandResponse<R> rejectedAs(Function<Outcome.Rejected<R>, @Nullable RuntimeException> exception) {
        return new CommandResponse<>(ticket, patience, location, hasContent, exception);
    }

    /** Answers a success with no body: with 204, or with 201 if it is also {@link #created}. */
    public CommandResponse<R> noContent() {
        return new CommandResponse<>(ticket, patience, location, false, exception);
    }
}
