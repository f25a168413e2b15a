package dev.onceward.engine.transaction;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.runtime.failures.Failures;
import dev.onceward.runtime.tracing.Traces;
import io.micrometer.tracing.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.MDC;

/** Surrounds a handler's code with a span for each traced command, and gives its log lines the command's id. */
public final class HandlerContext {
    private static final String LOG_KEY = "commandId";

    /** Stands in a span for a handler's exception, whose message may repeat a request. */
    private static final class HandlerFailure extends RuntimeException {
        HandlerFailure(Throwable real) {
            super(Failures.forLog(real), null, false, false);
        }
    }

    private final Traces traces;

    public HandlerContext(Traces traces) {
        this.traces = traces;
    }

    /** A batch has no one id and no one trace, so what its handler logs and traces is tied to neither. */
    public <T> T run(String step, CommandType<?, ?> type, Claimed<?> claimed, Supplier<T> code) {
        List<Span> spans = new ArrayList<>();
        claimed.traces()
                .forEach((id, trace) -> traces.resume(step + " " + type.name(), trace)
                        .map(span -> span.tag("onceward.command.id", id.toString())
                                .tag(
                                        "messaging.batch.message_count",
                                        claimed.commands().size()))
                        .ifPresent(spans::add));
        try {
            return claimed.commands().size() == 1 ? alone(claimed.commands().get(0), spans, code) : code.get();
        } catch (RuntimeException | Error e) {
            spans.forEach(span -> span.error(new HandlerFailure(e)));
            throw e;
        } finally {
            spans.forEach(Span::end);
        }
    }

    @SuppressWarnings("try")
    private <T> T alone(Command<?> command, List<Span> spans, Supplier<T> code) {
        try (var logged = MDC.putCloseable(LOG_KEY, command.id().toString());
                var traced = spans.isEmpty() ? null : traces.enter(spans.get(0))) {
            return code.get();
        }
    }
}
