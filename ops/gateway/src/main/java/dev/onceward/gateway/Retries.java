package dev.onceward.gateway;

import java.io.IOException;
import java.time.Duration;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.util.StringUtils;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.netty.channel.AbortedException;
import reactor.util.retry.Retry;

/** Sends a request again when its connection fails. It repeats none that was answered: a 503 asks for less load. */
final class Retries implements GatewayFilter {
    /** For all tries together: the API's longest wait of 25 s, its 5 s for the database, and some to spare. */
    static final Duration TIME_LIMIT = Duration.ofSeconds(35);

    private static final Retry TWICE_MORE = Retry.backoff(2, Duration.ofMillis(100))
            .filter(failure -> failure instanceof IOException || failure instanceof AbortedException)
            .onRetryExhaustedThrow((retry, last) -> last.failure());

    static boolean isKeyedPost(ServerHttpRequest request) {
        return HttpMethod.POST.equals(request.getMethod())
                && StringUtils.hasText(request.getHeaders().getFirst("Idempotency-Key"));
    }

    static boolean isRepeatable(ServerHttpRequest request) {
        return HttpMethod.GET.equals(request.getMethod()) || isKeyedPost(request);
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        Mono<Void> attempt =
                Mono.defer(() -> chain.filter(exchange)).doOnError(failure -> ServerWebExchangeUtils.reset(exchange));
        return (isRepeatable(exchange.getRequest()) ? attempt.retryWhen(TWICE_MORE) : attempt).timeout(TIME_LIMIT);
    }
}
