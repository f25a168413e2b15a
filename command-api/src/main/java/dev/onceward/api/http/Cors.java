package dev.onceward.api.http;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.cors.CorsUtils;

/** Lets the allowed origins send our request headers and read our answers, errors included. */
public final class Cors {
    private static final String REQUEST_HEADERS =
            "Authorization, Content-Type, Idempotency-Key, Prefer, traceparent, tracestate";
    private static final String RESPONSE_HEADERS =
            "Location, Retry-After, Idempotent-Replayed, Idempotency-Expires, Preference-Applied, WWW-Authenticate";

    private final CorsConfiguration origins = new CorsConfiguration();

    public Cors(List<String> allowedOrigins) {
        origins.setAllowedOrigins(allowedOrigins);
    }

    /**
     * Adds the headers for an allowed origin. Other origins get none, so their browsers hide the answer.
     *
     * @return whether that was all: the request was an allowed origin's preflight
     */
    public boolean handle(HttpServletRequest request, HttpServletResponse response) {
        String origin = origins.checkOrigin(request.getHeader(HttpHeaders.ORIGIN));
        if (origin == null) {
            return false;
        }
        response.setHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        response.addHeader(HttpHeaders.VARY, HttpHeaders.ORIGIN);
        if (!CorsUtils.isPreFlightRequest(request)) {
            response.setHeader(HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS, RESPONSE_HEADERS);
            return false;
        }
        response.setHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST");
        response.setHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS, REQUEST_HEADERS);
        response.setHeader(HttpHeaders.ACCESS_CONTROL_MAX_AGE, "3600");
        response.setStatus(HttpServletResponse.SC_NO_CONTENT);
        return true;
    }
}
