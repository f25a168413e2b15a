package dev.onceward.client;

import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.json.JsonMapper;

/** One answer, which may come from the API or from anything in front of it. */
record ApiResponse(HttpResponse<String> response) {
    static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
            .build();

    private static final Pattern LOCATION = Pattern.compile("/commands/([0-9a-f-]{36})$");

    private static final Set<String> STANDARD_MEMBERS =
            Set.of("type", "title", "status", "detail", "code", "retryable", "state");

    int status() {
        return response.statusCode();
    }

    boolean isWorthRetrying() {
        return status() >= 500 || status() == 429 || status() == 408;
    }

    /** What it tells of a command; nothing if it is about none. */
    <R> Optional<Result<R>> result(Request request, Class<R> resultClass) {
        UUID id = commandId().orElse(null);
        if (id == null) {
            return Optional.empty();
        }
        String key = request.key();
        boolean isStatusDocument = status() == 202 || (status() == 200 && request.body() == null);
        if (isStatusDocument) {
            return Optional.of(fromStatus(key, id, JSON.readTree(response.body()), resultClass));
        }
        return Optional.ofNullable(
                switch (status()) {
                    case 200, 201, 204 ->
                        new Result.Succeeded<>(
                                key,
                                id,
                                JSON.readValue(response.body().isEmpty() ? "null" : response.body(), resultClass));
                    case 422 -> rejection(key, id, problem());
                    case 410 -> expiry(key, id, problem());
                    // The same statuses also refuse requests, as for a key that is reused.
                    case 402, 404, 409 ->
                        problem().path("state").asString("").equals("rejected") ? rejection(key, id, problem()) : null;
                    default -> null;
                });
    }

    RefusedException refusal() {
        JsonNode problem = problem();
        return new RefusedException(
                status(),
                problem.path("code").asString(""),
                problem.path("detail").asString(""),
                response.body());
    }

    /** Zero if the header is missing or cannot be read. */
    Duration retryAfter() {
        String value = response.headers().firstValue("Retry-After").orElse("0");
        try {
            return value.matches("\\d{1,9}")
                    ? Duration.ofSeconds(Long.parseLong(value))
                    : Duration.between(Instant.now(), Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(value)));
        } catch (DateTimeParseException e) {
            return Duration.ZERO;
        }
    }

    // A controller's success has a Location of its own, or none.
    private Optional<UUID> commandId() {
        return response.headers()
                .firstValue("Onceward-Command-Id")
                .map(id -> "/commands/" + id)
                .or(() -> response.headers().firstValue("Location"))
                .map(LOCATION::matcher)
                .filter(Matcher::find)
                .map(location -> UUID.fromString(location.group(1)));
    }

    private JsonNode problem() {
        try {
            return JSON.readTree(response.body());
        } catch (JacksonException e) {
            return JSON.missingNode(); // A gateway's own error page.
        }
    }

    private static <R> Result<R> fromStatus(String key, UUID id, JsonNode status, Class<R> resultClass) {
        if (status.path("expired").asBoolean(false)) {
            return expiry(key, id, status);
        }
        String state = status.path("state").asString();
        return switch (state) {
            case "succeeded" -> new Result.Succeeded<>(key, id, JSON.treeToValue(status.path("result"), resultClass));
            case "rejected" -> rejection(key, id, status.path("problem"));
            case "awaiting_verification" -> new Result.AwaitingVerification<>(key, id);
            default -> new Result.StillUnknown<>(key, Optional.of(id), state);
        };
    }

    private static <R> Result<R> rejection(String key, UUID id, JsonNode problem) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        problem.forEachEntry((name, value) -> members.put(name, JSON.treeToValue(value, Object.class)));
        members.keySet().removeAll(STANDARD_MEMBERS);
        return new Result.Rejected<>(
                key,
                id,
                problem.path("code").asString(),
                problem.path("detail").asString(),
                problem.path("status").asInt(422),
                Collections.unmodifiableMap(members));
    }

    private static <R> Result<R> expiry(String key, UUID id, JsonNode withState) {
        return new Result.Expired<>(key, id, withState.path("state").asString().equals("succeeded"));
    }
}
