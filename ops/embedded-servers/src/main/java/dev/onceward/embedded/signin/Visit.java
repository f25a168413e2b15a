package dev.onceward.embedded.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One request to the provider, and its answer. */
record Visit(HttpExchange exchange) {
    private static final int MAX_FORM_BYTES = 8_192;

    String route() {
        return exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
    }

    Map<String, String> query() {
        return decode(requireNonNullElse(exchange.getRequestURI().getRawQuery(), ""));
    }

    Map<String, String> form() throws IOException {
        return decode(new String(exchange.getRequestBody().readNBytes(MAX_FORM_BYTES), UTF_8));
    }

    Stream<String> cookies(String name) {
        return exchange.getRequestHeaders().getOrDefault("Cookie", List.of()).stream()
                .flatMap(header -> Stream.of(header.split(";")))
                .map(String::strip)
                .filter(cookie -> cookie.startsWith(name + "="))
                .map(cookie -> cookie.substring(name.length() + 1));
    }

    void header(String name, String value) {
        exchange.getResponseHeaders().set(name, value);
    }

    void redirect(String location) throws IOException {
        header("Location", location);
        text(303, "See the Location header.");
    }

    void text(int status, String message) throws IOException {
        send(status, "text/plain; charset=utf-8", message + "\n");
    }

    void json(int status, String json) throws IOException {
        send(status, "application/json", json);
    }

    private void send(int status, String type, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        header("Content-Type", type);
        header("Cache-Control", "no-store");
        header("Referrer-Policy", "no-referrer");
        header("X-Content-Type-Options", "nosniff");
        boolean bodiless = exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(status, bodiless ? -1 : bytes.length);
        if (!bodiless) {
            exchange.getResponseBody().write(bytes);
        }
    }

    private static Map<String, String> decode(String encoded) {
        Map<String, String> parameters = new HashMap<>();
        Stream.of(encoded.split("&"))
                .filter(pair -> !pair.isEmpty())
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> parameters.put(
                        URLDecoder.decode(pair[0], UTF_8), pair.length == 1 ? "" : URLDecoder.decode(pair[1], UTF_8)));
        return parameters;
    }
}
