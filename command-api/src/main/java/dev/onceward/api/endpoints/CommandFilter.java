package dev.onceward.api.endpoints;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.onceward.api.caller.Authenticator;
import dev.onceward.api.caller.Identity;
import dev.onceward.api.http.Capacity;
import dev.onceward.api.http.Exchange;
import dev.onceward.api.http.Refusal;
import dev.onceward.api.http.Refusals;
import dev.onceward.runtime.http.OnceProbe;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** Answers our paths and passes all others on. As a filter it spares them the cost of Spring MVC's dispatch. */
public final class CommandFilter extends HttpFilter {
    private final transient Routes routes;
    private final transient Authenticator authenticator;
    private final transient Capacity capacity;
    private final transient Refusals refusals;

    public CommandFilter(Routes routes, Authenticator authenticator, Capacity capacity, Refusals refusals) {
        this.refusals = refusals;
        this.routes = routes;
        this.authenticator = authenticator;

        this.capacity = capacity;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        String path = request.getRequestURI().substring(request.getContextPath().length());
        if (request.getMethod().equals("OPTIONS")
                && request.getHeader(OnceProbe.QUESTION) != null
                && routes.submitsAt(path)) {
            response.setHeader(OnceProbe.ANSWER, "true");
            response.setStatus(HttpServletResponse.SC_NO_CONTENT);
            return;
        }
        Endpoint endpoint = routes.find(request.getMethod(), path);
        if (endpoint == null) {
            chain.doFilter(request, response);
            return;
        }
        Exchange exchange = Exchange.open(request, response, capacity, refusals);
        if (!exchange.isAdmitted()) {
            exchange.refuseUnread(Refusal.busy().answer());
            return;
        }
        CompletableFuture<Identity> identity = completedFuture(request).thenCompose(authenticator::identify);
        if (identity.isDone()) {
            serve(exchange, endpoint, identity);
        } else {
            identity.whenComplete(
                    (caller, failure) -> exchange.onContainerThread(() -> serve(exchange, endpoint, identity)));
        }
    }

    private void serve(Exchange exchange, Endpoint endpoint, CompletableFuture<Identity> identified) {
        try {
            endpoint.answer(exchange, identified.join())
                    .whenComplete(
                            (answer, failure) -> exchange.answer(failure == null ? answer : Refusal.answerTo(failure)));
            exchange.discardUntouchedBody();
        } catch (RuntimeException early) {
            exchange.refuseUnread(Refusal.answerTo(early));
        }
    }
}
