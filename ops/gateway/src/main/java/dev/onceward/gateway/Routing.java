package dev.onceward.gateway;

import static org.springframework.cloud.gateway.filter.NettyWriteResponseFilter.WRITE_RESPONSE_FILTER_ORDER;
import static org.springframework.cloud.gateway.filter.RouteToRequestUrlFilter.ROUTE_TO_URL_FILTER_ORDER;
import static org.springframework.cloud.gateway.support.ServerWebExchangeUtils.GATEWAY_REQUEST_URL_ATTR;
import static org.springframework.cloud.gateway.support.ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR;

import java.net.URI;
import java.time.Duration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.cloud.gateway.config.HttpClientCustomizer;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.handler.FilteringWebHandler;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.web.cors.reactive.CorsUtils;
import org.springframework.web.server.WebFilter;
import reactor.netty.http.client.HttpClient;

/** Sends every request to the API. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(GatewaySettings.class)
class Routing {
    private static final Duration NAME_LOOKUP_TIME = Duration.ofSeconds(1);
    // A recreated container gets a new IP address long before the old DNS record expires.
    private static final Duration ADDRESS_LIFETIME = Duration.ofSeconds(5);

    @Bean
    RouteLocator toApi(RouteLocatorBuilder routes, GatewaySettings settings, HttpClient http) {
        return routes.routes()
                .route(
                        "api",
                        route -> route.alwaysTrue()
                                .filters(filters -> filters.filter(new OwnProblems(), WRITE_RESPONSE_FILTER_ORDER - 1)
                                        .removeRequestHeader(HttpHeaders.EXPECT)
                                        .filter(new HeldBodies(), 1)
                                        .filter(new Retries(http, settings.api()), 2)
                                        .filter(targetAsSent(settings.api()), ROUTE_TO_URL_FILTER_ORDER + 1))
                                .uri(settings.api()))
                .build();
    }

    @Bean
    HttpClientCustomizer timeLimits() {
        // The timeout in Retries ends when the response headers arrive. This one covers a body that stalls.
        return client -> client.responseTimeout(Retries.TIME_LIMIT)
                .resolver(names -> names.queryTimeout(NAME_LOOKUP_TIME).cacheMaxTimeToLive(ADDRESS_LIFETIME));
    }

    /** Spring would refuse a browser's preflight before it looks for a route. The API knows the allowed origins. */
    @Bean
    WebFilter preflightsToApi(RouteLocator routes, FilteringWebHandler gateway) {
        return (exchange, chain) -> CorsUtils.isPreFlightRequest(exchange.getRequest())
                ? routes.getRoutes().next().flatMap(route -> {
                    exchange.getAttributes().put(GATEWAY_ROUTE_ATTR, route);
                    return gateway.handle(exchange);
                })
                : chain.filter(exchange);
    }

    // Spring encodes a query again if it has both escapes and a bare '=', as one with a Base64 key does.
    private static GatewayFilter targetAsSent(URI api) {
        String origin = api.getScheme() + "://" + api.getRawAuthority();
        return (exchange, chain) -> {
            URI sent = exchange.getRequest().getURI();
            String query = sent.getRawQuery() == null ? "" : "?" + sent.getRawQuery();
            exchange.getAttributes().put(GATEWAY_REQUEST_URL_ATTR, URI.create(origin + sent.getRawPath() + query));
            return chain.filter(exchange);
        };
    }
}
