package dev.onceward.runtime.tracing;

import io.micrometer.tracing.Span;
import io.micrometer.tracing.TraceContext;
import io.micrometer.tracing.Tracer;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes one trace of a command's POST and its handler. The record and the message carry the POST's W3C trace context.
 * With no tracer, the client's own context is passed on.
 */
public final class Traces {
    private static final Pattern TRACEPARENT =
            Pattern.compile("00-(?!0{32})([0-9a-f]{32})-(?!0{16})([0-9a-f]{16})-([0-9a-f]{2})");
    private static final int TRACE_ID_LENGTH = 32;

    private final Tracer tracer;

    public Traces(Tracer tracer) {
        this.tracer = tracer;
    }

    /** The header if it is well formed. */
    public static @Nullable String valid(@Nullable String traceparent) {
        return traceparent != null && TRACEPARENT.matcher(traceparent).matches() ? traceparent : null;
    }

    /** Starts a trace, or goes on with the client's. The tracer decides whether it is sampled. */
    public Span serve(String name, @Nullable String traceparent) {
        if (tracer == Tracer.NOOP) {
            return Span.NOOP;
        }
        Span.Builder span = tracer.spanBuilder().name(name).kind(Span.Kind.SERVER);
        return parse(traceparent)
                .map(span::setParent)
                .orElseGet(span::setNoParent)
                .start();
    }

    /** Goes on with a trace that is sampled. It never starts one. */
    public Optional<Span> resume(String name, @Nullable String traceparent) {
        if (tracer == Tracer.NOOP) {
            return Optional.empty();
        }
        return parse(traceparent)
                .filter(parent -> Boolean.TRUE.equals(parent.sampled()))
                .map(parent -> tracer.spanBuilder()
                        .name(name)
                        .kind(Span.Kind.CONSUMER)
                        .setParent(parent)
                        .start());
    }

    /** Makes the span the parent of those that this thread starts. */
    public Tracer.SpanInScope enter(Span span) {
        return tracer.withSpan(span);
    }

    /** What to store with the command: the span's context, or the client's if the span is not sampled. */
    public static @Nullable String handOn(Span span, @Nullable String received) {
        TraceContext context = span.context();
        if (span.isNoop() || !Boolean.TRUE.equals(context.sampled())) {
            return received;
        }
        String padding = "0".repeat(TRACE_ID_LENGTH - context.traceId().length()); // Brave's ids may be half as long.
        return "00-" + padding + context.traceId() + "-" + context.spanId() + "-01";
    }

    private Optional<TraceContext> parse(@Nullable String traceparent) {
        return Optional.ofNullable(traceparent)
                .map(TRACEPARENT::matcher)
                .filter(Matcher::matches)
                .map(parts -> tracer.traceContextBuilder()
                        .traceId(parts.group(1))
                        .spanId(parts.group(2))
                        .sampled((Integer.parseInt(parts.group(3), 16) & 1) == 1)
                        .build());
    }
}
