package dev.onceward.embedded;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Plain HTTP with no retries, for those who want to see exactly what the API answers. */
public record ApiClient(URI base, Map<String, String> headers) {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(40);
    public static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(Duration.ofSeconds(5))
            .executor(Runnable::run)
            .build();

    /** One answer. */
    public record Reply(int status, java.net.http.HttpHeaders headers, String body) {
        public JsonNode json() {
            return JsonMapper.shared().readTree(body);
        }

        /** The member at a JSON pointer, as text; empty if there is none. */
        public String text(String pointer) {
            return json().at(pointer).asString("");
        }

        /** Empty if there is none. */
        public String header(String name) {
            return headers.firstValue(name).orElse("");
        }

        public String location() {
            return header("Location");
        }

        public UUID commandId() {
            return UUID.fromString(location().substring(location().lastIndexOf('/') + 1));
        }
    }

    public static URI onLoopback(int port) {
        return URI.create("http://" + Ports.LOOPBACK + ":" + port);
    }

    public static ApiClient of(URI base, String token) {
        return new ApiClient(base, Map.of("Authorization", "Bearer " + token, "Content-Type", "application/json"));
    }

    /** This client with another header, or without it. */
    public ApiClient with(String name, @Nullable String value) {
        var changed = new HashMap<>(headers);
        changed.compute(name, (ignored, old) -> value);
        return new ApiClient(base, changed);
    }

    public ApiClient waiting(int seconds) {
        return with("Prefer", "wait=" + seconds);
    }

    public Reply get(String path) {
        return send("GET", path, null).join();
    }

    public Reply post(String path, String key, String body) {
        return postAsync(path, key, body).join();
    }

    public CompletableFuture<Reply> postAsync(String path, String key, String body) {
        return with("Idempotency-Key", key).send("POST", path, HttpRequest.BodyPublishers.ofString(body));
    }

    public CompletableFuture<Reply> send(String method, String path, HttpRequest.@Nullable BodyPublisher body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path))
                .timeout(TIME_LIMIT)
                .method(method, requireNonNullElse(body, HttpRequest.BodyPublishers.noBody()));
        headers.forEach(request::header);
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .thenApply(response -> new Reply(response.statusCode(), response.headers(), response.body()));
    }
}
