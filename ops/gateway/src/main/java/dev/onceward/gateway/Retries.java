package dev.onceward.gateway;

import dev.onceward.runtime.http.OnceProbe;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.util.StringUtils;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.netty.channel.AbortedException;
import reactor.netty.http.client.HttpClient;
import reactor.util.retry.Retry;
import reactor.util.retry.RetryBackoffSpec;

/**
 * Sends a request again when its connection fails. A POST is repeated only if it never left, or the API says that its path
 * takes effect once: a plain controller may ignore the key. None that was answered is repeated, as a 503 asks for less
 * load.
 */
final class Retries implements GatewayFilter {
    /** For all tries together: the API's longest wait of 25 s, its 5 s for the database, and some to spare. */
    static final Duration TIME_LIMIT = Duration.ofSeconds(35);

    private static final Duration PROBE_TIME = Duration.ofSeconds(2);
    private static final RetryBackoffSpec TWICE_MORE = Retry.backoff(2, Duration.ofMillis(100))
            .filter(failure -> failure instanceof IOException || failure instanceof AbortedException)
            .onRetryExhaustedThrow((retry, last) -> last.failure());

    private final HttpClient http;
    private final URI api;

    Retries(HttpClient http, URI api) {
        this.http = http;
        this.api = api;
    }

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
        ServerHttpRequest request = exchange.getRequest();
        Retry whereSafe = TWICE_MORE.doBeforeRetryAsync(retry -> isSafeToRepeat(request, retry.failure())
                .flatMap(safe -> safe ? Mono.empty() : Mono.error(retry.failure())));
        return (isRepeatable(request) ? attempt.retryWhen(whereSafe) : attempt).timeout(TIME_LIMIT);
    }

    // The API is asked each time, as a deployment may have moved the path to a plain controller. The client's
    // credentials go along, as the application's security may require them.
    private Mono<Boolean> isSafeToRepeat(ServerHttpRequest request, Throwable failure) {
        if (!isKeyedPost(request) || failure instanceof ConnectException) {
            return Mono.just(true);
        }
        return http.headers(headers -> {
                    headers.set(OnceProbe.QUESTION, "true");
                    for (String name : List.of(HttpHeaders.AUTHORIZATION, HttpHeaders.COOKIE)) {
                        headers.add(name, request.getHeaders().getOrEmpty(name));
                    }
                })
                .options()
                .uri(URI.create(api.getScheme() + "://" + api.getRawAuthority()
                        + request.getURI().getRawPath()))
                .responseSingle((answer, body) ->
                        body.then(Mono.just(answer.responseHeaders().contains(OnceProbe.ANSWER))))
                .retryWhen(TWICE_MORE)
                .timeout(PROBE_TIME)
                .onErrorReturn(false);
    }
}
