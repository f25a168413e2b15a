package dev.onceward.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What is sent, the same on every try. The body is written once, so a payload that changes later cannot change it.
 *
 * @param body present for a submission
 * @param waits whether to go on until the command is final
 */
record Request(String key, String method, String path, byte @Nullable [] body, boolean waits) {

    Request {
        if (!key.matches("[ -~]{1,255}")) {
            throw new IllegalArgumentException("An idempotency key holds 1 to 255 printable ASCII characters");
        }
    }

    static <P> Request submit(RemoteType<P, ?> type, String key, P payload) {
        return new Request(key, "POST", type.path(), ApiResponse.JSON.writeValueAsBytes(payload), true);
    }

    static Request byKey(RemoteType<?, ?> type, String key, boolean waits) {
        String query =
                "?type=" + URLEncoder.encode(type.name(), UTF_8) + "&key=" + URLEncoder.encode(quoted(key), UTF_8);
        return new Request(key, "GET", "/commands/by-key" + query, null, waits);
    }

    static Request cancel(String key, UUID id) {
        return new Request(key, "POST", "/commands/" + id + "/cancel", null, false);
    }

    /** Bare, a key would lose the spaces at its ends, and could not start with a quote. */
    static String quoted(String key) {
        return '"' + key.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
