package dev.onceward.api;

import static java.util.Objects.requireNonNull;

import dev.onceward.api.endpoints.Answers;
import dev.onceward.api.http.Answer;
import dev.onceward.api.http.Asking;
import dev.onceward.handler.Outcome;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.Ending;
import dev.onceward.schema.State;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.context.request.ServletWebRequest;
import org.springframework.web.context.request.async.DeferredResult;
import org.springframework.web.context.request.async.WebAsyncUtils;
import org.springframework.web.method.support.AsyncHandlerMethodReturnValueHandler;
import org.springframework.web.method.support.HandlerMethodReturnValueHandler;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.util.ContentCachingResponseWrapper;

/** Answers for a {@link CommandResponse}. It counts as asynchronous so that it comes before {@code @ResponseBody}. */
final class CommandResponseHandler implements AsyncHandlerMethodReturnValueHandler {
    /** The header that names the command, as a success's {@code Location} is the application's own. */
    static final String COMMAND_ID = "Onceward-Command-Id";

    // The wait ends by itself. This only keeps the container's own time limit from coming first.
    private static final Duration LEEWAY = Duration.ofSeconds(10);

    /** A response whose wait is over. */
    private record Awaited<R>(CommandResponse<R> response, CommandRecord record) {}

    private final Supplier<Answers> answers;
    private final Supplier<HandlerMethodReturnValueHandler> entityWriter;
    private final BiConsumer<HttpServletRequest, HttpServletResponse> beforeAsync;

    CommandResponseHandler(
            Supplier<Answers> answers,
            Supplier<HandlerMethodReturnValueHandler> entityWriter,
            BiConsumer<HttpServletRequest, HttpServletResponse> beforeAsync) {
        this.answers = answers;
        this.entityWriter = entityWriter;
        this.beforeAsync = beforeAsync;
    }

    @Override
    public boolean isAsyncReturnValue(@Nullable Object value, MethodParameter type) {
        return value instanceof CommandResponse || value instanceof Awaited;
    }

    @Override
    public boolean supportsReturnType(MethodParameter type) {
        return type.getParameterType() == CommandResponse.class || type.getParameterType() == Awaited.class;
    }

    @Override
    public void handleReturnValue(
            @Nullable Object value, MethodParameter type, ModelAndViewContainer container, NativeWebRequest request)
            throws Exception {
        if (value instanceof CommandResponse<?> response) {
            await(response, type, container, request);
        } else {
            write((Awaited<?>) requireNonNull(value), type, container, request);
        }
    }

    private void await(
            CommandResponse<?> response,
            MethodParameter type,
            ModelAndViewContainer container,
            NativeWebRequest request)
            throws Exception {
        Duration patience = Asking.of(servletRequest(request)).patienceOr(response.patience);
        CompletableFuture<CommandRecord> waiting = response.ticket.await(patience);
        if (waiting.isDone()) {
            write(new Awaited<>(response, waiting.join()), type, container, request);
            return;
        }
        // The answer is written in a second dispatch, so the application's advice and filters see it as any other.
        var deferred = new DeferredResult<Awaited<?>>(patience.plus(LEEWAY).toMillis());
        beforeAsync.accept(servletRequest(request), servletResponse(request));
        WebAsyncUtils.getAsyncManager(request).startDeferredResultProcessing(deferred, container);
        waiting.whenComplete((record, failure) -> {
            if (failure == null) {
                deferred.setResult(new Awaited<>(response, record));
            } else {
                deferred.setErrorResult(failure);
            }
        });
    }

    private <R> void write(
            Awaited<R> awaited, MethodParameter type, ModelAndViewContainer container, NativeWebRequest request)
            throws Exception {
        CommandResponse<R> response = awaited.response();
        CommandRecord record = awaited.record();
        HttpServletResponse out = servletResponse(request);
        Answer answer = answers.get()
                .toSubmission(record, response.ticket.isNew(), Asking.of(servletRequest(request)))
                .header(COMMAND_ID, record.id().toString());
        byte[] stored = record.body();
        RuntimeException rejection = record.state() == State.REJECTED && stored != null
                ? response.exception.apply(Ending.rejectionIn(stored))
                : null;
        if (rejection != null) {
            out.setHeader(COMMAND_ID, record.id().toString());
            throw rejection;
        }
        if (record.state() != State.SUCCEEDED || stored == null) {
            container.setRequestHandled(true);
            answer.writeTo(out);
            return;
        }
        var headers = new HttpHeaders();
        answer.headers().forEach(header -> headers.add(header.getKey(), header.getValue()));
        headers.remove(HttpHeaders.LOCATION);
        // Converters flush before they are done, which would cost a second packet and a chunked body.
        var whole = new ContentCachingResponseWrapper(out);
        entityWriter
                .get()
                .handleReturnValue(
                        success(response, record, headers, out.getStatus()),
                        new EntityReturnType(type),
                        container,
                        new ServletWebRequest(servletRequest(request), whole));
        whole.copyBodyToResponse();
    }

    /** @param declaredStatus 200, or that of the method's {@code @ResponseStatus} */
    private static <R> ResponseEntity<R> success(
            CommandResponse<R> response, CommandRecord record, HttpHeaders headers, int declaredStatus) {
        Supplier<R> result = SingletonSupplier.of(
                () -> ((Outcome.Succeeded<R>) response.ticket.outcomeIn(record).orElseThrow()).result());
        int status = response.hasContent || declaredStatus != 200 ? declaredStatus : 204;
        if (response.location != null) {
            headers.setLocation(response.location.apply(result.get()));
            status = 201;
        }
        ResponseEntity.BodyBuilder entity = ResponseEntity.status(status).headers(headers);
        return response.hasContent && status != 204 ? entity.body(result.get()) : entity.build();
    }

    private static HttpServletRequest servletRequest(NativeWebRequest request) {
        return requireNonNull(request.getNativeRequest(HttpServletRequest.class));
    }

    private static HttpServletResponse servletResponse(NativeWebRequest request) {
        return requireNonNull(request.getNativeResponse(HttpServletResponse.class));
    }
}
