package dev.onceward.bench.baseline;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.onceward.api.caller.JwtAuthenticator;
import dev.onceward.api.http.Answer;
import dev.onceward.api.http.Capacity;
import dev.onceward.api.http.Exchange;
import dev.onceward.api.http.KeyHeader;
import dev.onceward.api.http.Refusal;
import dev.onceward.api.http.Refusals;
import dev.onceward.handler.Caller;
import dev.onceward.intake.validation.PayloadValidator;
import dev.onceward.orders.CreateOrder;
import dev.onceward.runtime.http.BodyLimits;
import dev.onceward.runtime.http.HeapBudget;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import jakarta.servlet.FilterChain;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;

/**
 * The API's token check, key reader, validation, fingerprint and answers, in front of any baseline. A request goes
 * asynchronous only if its reply is not there yet, so no baseline pays for that without need.
 */
final class BaselineFront extends HttpFilter {
    private final transient Capacity capacity = new Capacity(HeapBudget.requests(), HeapBudget.bodyBytes());
    private final transient Refusals refusals = new Refusals(new SimpleMeterRegistry());
    private final transient JwtAuthenticator authenticator;
    private final transient PayloadValidator validator;
    private final transient OrderStore store;
    private final transient IntConsumer poolSize;

    BaselineFront(JwtAuthenticator authenticator, PayloadValidator validator, OrderStore store, IntConsumer poolSize) {
        this.authenticator = authenticator;
        this.validator = validator;
        this.store = store;
        this.poolSize = poolSize;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException {
        try {
            CompletableFuture<Reply> pending = serve(request);
            if (pending.isDone()) {
                response.setContentLength(pending.join().body().length);
                answer(pending.join()).writeTo(response);
            } else {
                pending.thenApply(BaselineFront::answer)
                        .thenAccept(Exchange.open(request, response, capacity, refusals)::answer);
            }
        } catch (RuntimeException e) {
            Refusal.answerTo(e).writeTo(response);
        }
    }

    private CompletableFuture<Reply> serve(HttpServletRequest request) throws IOException {
        Caller caller = authenticator.identify(request).join().caller();
        if (request.getMethod().equals("POST")) {
            return store.place(read(request, caller));
        }
        if (request.getRequestURI().startsWith(Baseline.POOL_PATH)) {
            poolSize.accept(Integer.parseInt(request.getRequestURI().substring(Baseline.POOL_PATH.length())));
        }
        // A constant answer to any GET, which the status row measures as the HTTP floor.
        return completedFuture(new Reply(200, NoStore.ANY_ORDER));
    }

    private OrderRequest read(HttpServletRequest request, Caller caller) throws IOException {
        String key = KeyHeader.of(request);
        byte[] body =
                request.getInputStream().readNBytes(Math.min(request.getContentLength(), BodyLimits.MAX_REQUEST_BYTES));
        var inspection = validator.inspect(body, CreateOrder.class);
        CreateOrder order =
                Optional.ofNullable(inspection.payload()).orElseThrow(() -> Refusal.bodyInvalid(inspection.errors()));
        return new OrderRequest(caller, key, inspection.fingerprint().digest(), body, order);
    }

    private static Answer answer(Reply reply) {
        return Answer.json(reply.status(), reply.body());
    }
}
