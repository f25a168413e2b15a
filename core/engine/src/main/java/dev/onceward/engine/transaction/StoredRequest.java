package dev.onceward.engine.transaction;

import static java.util.Objects.requireNonNullElse;

import dev.onceward.runtime.failures.Failures;
import dev.onceward.runtime.json.Json;
import dev.onceward.runtime.json.StrictJson;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.exc.ValueInstantiationException;

/**
 * A stored request, bound to this release's payload class.
 *
 * @param misfit present in place of the payload. It names the member and holds no value, so a log may have it
 */
record StoredRequest<P>(@Nullable P payload, @Nullable String misfit) {
    private static final int MAX_POINTER_LENGTH = 200;

    static <P> StoredRequest<P> read(byte[] request, Class<P> payloadClass) {
        try {
            P payload = Json.MAPPER.treeToValue(StrictJson.parse(request), payloadClass);
            String missing = RequiredMembers.firstMissing(payload);
            return missing == null ? new StoredRequest<>(payload, null) : misfit(missing, "is missing", payloadClass);
        } catch (UnrecognizedPropertyException e) {
            return misfit(pointer(e), "is not known", payloadClass);
        } catch (ValueInstantiationException e) {
            return misfit(
                    pointer(e),
                    "is refused by its constructor (" + Failures.forLog(requireNonNullElse(e.getCause(), e)) + ")",
                    payloadClass);
        } catch (JacksonException e) {
            return misfit(pointer(e), "is missing, or does not fit its type", payloadClass);
        }
    }

    private static <P> StoredRequest<P> misfit(String pointer, String why, Class<P> payloadClass) {
        String member = pointer.isEmpty()
                ? "the body"
                : "the member " + Json.MAPPER.writeValueAsString(StringUtils.truncate(pointer, MAX_POINTER_LENGTH));
        return new StoredRequest<>(
                null, "Its request does not fit " + payloadClass.getName() + ": " + member + " " + why);
    }

    private static String pointer(JacksonException e) {
        return e.getPath().stream()
                .map(step -> step.getPropertyName() == null || step.from() instanceof Map
                        ? "/*"
                        : "/" + step.getPropertyName())
                .collect(Collectors.joining());
    }
}
