package dev.onceward.runtime.tracing;

import io.micrometer.tracing.Span;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.propagation.Propagator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes one trace of a command's POST and its handler, with the application's tracer and in its propagator's format. With
 * no tracer, the client's own W3C headers are passed on.
 */
public record Traces(Tracer tracer, Propagator propagator) {
    public static final Traces NONE = new Traces(Tracer.NOOP, Propagator.NOOP);

    /** Starts a trace, or goes on with the client's. The tracer decides whether it is sampled. */
    public Span serve(String name, Function<String, @Nullable String> header) {
        return tracer == Tracer.NOOP
                ? Span.NOOP
                : propagator
                        .extract(header, (carrier, field) -> carrier.apply(field))
                        .name(name)
                        .kind(Span.Kind.SERVER)
                        .start();
    }

    /** Goes on with the trace of a stored command. */
    public Optional<Span> resume(String name, TraceHeaders stored) {
        return tracer == Tracer.NOOP
                ? Optional.empty()
                : Optional.of(propagator
                        .extract(stored.byName(), Map::get)
                        .name(name)
                        .kind(Span.Kind.CONSUMER)
                        .start());
    }

    /** What to store with a command that code submits: the context of this thread's span, if that is sampled. */
    public TraceHeaders current() {
        Span span = tracer == Tracer.NOOP ? null : tracer.currentSpan();
        return span == null ? TraceHeaders.NONE : handOn(span, TraceHeaders.NONE);
    }

    /** Makes the span the parent of those that this thread starts. */
    public Tracer.SpanInScope enter(Span span) {
        return tracer.withSpan(span);
    }

    /** What to store with the command: the span's context, or the client's if the span is not sampled. */
    public TraceHeaders handOn(Span span, TraceHeaders received) {
        if (span.isNoop() || !Boolean.TRUE.equals(span.context().sampled())) {
            return received;
        }
        Map<String, String> headers = new HashMap<>();
        propagator.inject(span.context(), headers, (carrier, name, value) -> headers.put(name, value));
        return new TraceHeaders(headers);
    }
}
