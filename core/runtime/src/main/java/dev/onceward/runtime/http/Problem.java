package dev.onceward.runtime.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.onceward.runtime.json.Json;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * An RFC 9457 problem.
 *
 * @param members those beyond the ones that every problem has
 */
public record Problem(int status, String code, String detail, Map<String, @Nullable Object> members) {

    public static Problem of(int status, String code, String detail) {
        return new Problem(status, code, detail, Map.of());
    }

    public Problem with(String name, Object value) {
        Map<String, @Nullable Object> more = new LinkedHashMap<>(members);
        more.put(name, value);
        return new Problem(status, code, detail, more);
    }

    /** Whether the same request can succeed later. */
    public boolean isRetryable() {
        return status == 408 || status == 429 || status >= 500;
    }

    public byte[] toJson() {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("type", "urn:onceward:problem:" + URLEncoder.encode(code, UTF_8));
        json.put("title", StringUtils.capitalize(code.replace('-', ' ')));
        json.put("status", status);
        json.put("detail", detail);
        json.put("code", code);
        json.put("retryable", isRetryable());
        json.putAll(members);
        return Json.write(json);
    }
}
