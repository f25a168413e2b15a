package dev.onceward.api.endpoints;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.onceward.api.caller.Callers;
import dev.onceward.api.caller.Identity;
import dev.onceward.api.http.Capacity;
import dev.onceward.api.http.Cors;
import dev.onceward.api.http.Exchange;
import dev.onceward.api.http.Refusal;
import dev.onceward.schema.Submission;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Answers our paths and passes all others on. As a filter it spares them the cost of Spring MVC's dispatch. */
public final class Front extends HttpFilter {
    private final transient Routes routes;
    private final transient Callers callers;
    private final transient Cors cors;
    private final transient Capacity capacity;

    public Front(Routes routes, Callers callers, Cors cors, Capacity capacity) {
        this.routes = routes;
        this.callers = callers;
        this.cors = cors;
        this.capacity = capacity;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        String path = request.getRequestURI().substring(request.getContextPath().length());
        if (routes.covers(path) && cors.handle(request, response)) {
            return;
        }
        Endpoint endpoint = routes.find(request.getMethod(), path);
        if (endpoint == null) {
            chain.doFilter(request, response);
            return;
        }
        Exchange exchange;
        try {
            // Before the request goes asynchronous: only then does Tomcat read off the rest of the body before it
            // closes, and closing with unread bytes would reset the connection under the answer.
            if (request.getContentLengthLong() > Submission.MAX_REQUEST_BYTES) {
                throw Refusal.bodyTooLarge();
            }
            exchange = Exchange.open(request, response, capacity);
        } catch (Refusal refusal) {
            refusal.answer().writeTo(response);
            return;
        }
        serve(exchange, endpoint);
    }

    private void serve(Exchange exchange, Endpoint endpoint) {
        CompletableFuture<Identity> identity =
                completedFuture(exchange.request()).thenCompose(callers::identify);
        Executor thread = identity.isDone() ? Runnable::run : exchange::onContainerThread;
        identity.thenComposeAsync(caller -> endpoint.answer(exchange, caller), thread)
                .exceptionally(Refusal::answerTo)
                .thenAccept(exchange::answer);
    }
}
