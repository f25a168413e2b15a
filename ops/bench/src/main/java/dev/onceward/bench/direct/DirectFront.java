package dev.onceward.bench.direct;

import dev.onceward.api.caller.Callers;
import dev.onceward.api.http.IdempotencyKey;
import dev.onceward.api.http.Refusal;
import dev.onceward.api.inspection.Inspector;
import dev.onceward.orders.CreateOrder;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.Submission;
import jakarta.servlet.FilterChain;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import java.util.function.IntConsumer;

/** Answers on the request's own thread. */
public final class DirectFront extends HttpFilter {
    /** Followed by a number, it sets how many transactions run at once. */
    public static final String POOL_PATH = "/pool/";

    private final transient Callers callers;
    private final transient Inspector inspector;
    private final transient DirectOrders orders;
    private final transient IntConsumer poolSize;

    DirectFront(Callers callers, Inspector inspector, DirectOrders orders, IntConsumer poolSize) {
        this.callers = callers;
        this.inspector = inspector;
        this.orders = orders;
        this.poolSize = poolSize;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException {
        if (request.getRequestURI().startsWith(POOL_PATH)) {
            poolSize.accept(Integer.parseInt(request.getRequestURI().substring(POOL_PATH.length())));
            return;
        }
        try {
            var key = new ScopedKey(
                    callers.identify(request).join().caller(), CreateOrder.TYPE.name(), IdempotencyKey.of(request));
            byte[] body = request.getInputStream()
                    .readNBytes(Math.min(request.getContentLength(), Submission.MAX_REQUEST_BYTES));
            var inspection = inspector.inspect(body, CreateOrder.class);
            CreateOrder order = Optional.ofNullable(inspection.payload())
                    .orElseThrow(() -> Refusal.bodyInvalid(inspection.errors()));
            orders.place(key, inspection.fingerprint(), order).writeTo(response);
        } catch (RuntimeException e) {
            Refusal.answerTo(e).writeTo(response);
        }
    }
}
