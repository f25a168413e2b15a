package dev.onceward.gateway;

import dev.onceward.runtime.background.OutageLog;
import dev.onceward.runtime.http.Problem;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Answers the gateway's own failures in the API's problem format, so that a client handles both alike. */
final class OwnProblems implements GatewayFilter {
    private final OutageLog outages = new OutageLog("connection to the API");

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        ServerHttpResponse response = exchange.getResponse();
        return chain.filter(exchange)
                .doOnSuccess(done -> outages.worked())
                .onErrorResume(
                        failure -> !response.isCommitted(),
                        failure -> write(
                                response,
                                failure instanceof GatewayRefusal refusal
                                        ? refusal.problem()
                                        : unanswered(exchange.getRequest(), failure)));
    }

    private Problem unanswered(ServerHttpRequest request, Throwable failure) {
        // Only the class is logged, as the exception's message may quote the request.
        outages.failed(failure.getClass().getName());
        String advice = Retries.isKeyedPost(request) ? " Retry with the same key." : "";
        return Problem.of(
                503, "unavailable", "The gateway got no answer from the API, which may have got the request." + advice);
    }

    private static Mono<Void> write(ServerHttpResponse response, Problem problem) {
        response.setStatusCode(HttpStatusCode.valueOf(problem.status()));
        HttpHeaders headers = response.getHeaders();
        // Drops any headers copied from an API response that failed before its body.
        headers.clear();
        headers.setContentType(MediaType.APPLICATION_PROBLEM_JSON);
        headers.setCacheControl("no-store");
        headers.set("X-Content-Type-Options", "nosniff");
        // These problems hold nothing of any caller's, so every browser app may read them.
        headers.setAccessControlAllowOrigin("*");
        if (problem.isRetryable()) {
            headers.set(HttpHeaders.RETRY_AFTER, "1");
            headers.set(HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS, HttpHeaders.RETRY_AFTER);
        }
        return response.writeWith(Mono.just(response.bufferFactory().wrap(problem.toJson())));
    }
}
