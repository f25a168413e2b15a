package dev.onceward.api.endpoints;

import dev.onceward.api.http.Cors;
import dev.onceward.api.http.Exchange;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/**
 * Stands before all of the application's filters, with the two jobs that cannot wait for {@link CommandFilter}: a browser's
 * preflight carries no credentials, and an answer must not be written while those filters are still at work.
 */
public final class OuterFilter extends HttpFilter {
    private final transient Routes routes;
    private final transient Cors cors;

    public OuterFilter(Routes routes, Cors cors) {
        this.routes = routes;
        this.cors = cors;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (!routes.covers(
                request.getRequestURI().substring(request.getContextPath().length()))) {
            chain.doFilter(request, response);
        } else if (!cors.handle(request, response)) {
            var ended = new CompletableFuture<Boolean>();
            request.setAttribute(Exchange.DISPATCH_ENDED, ended);
            try {
                chain.doFilter(request, response);
            } finally {
                ended.complete(true);
            }
        }
    }
}
