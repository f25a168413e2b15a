package dev.onceward.bench.baseline;

import dev.onceward.runtime.http.Problem;
import java.util.Arrays;

/** A status and its JSON. */
record Reply(int status, byte[] body) {

    static Reply created(byte[] result) {
        return new Reply(201, result);
    }

    /** To a request whose key is taken. */
    static Reply toRetry(OrderRequest request, byte[] storedFingerprint, byte[] storedResult) {
        return Arrays.equals(storedFingerprint, request.fingerprint())
                ? new Reply(200, storedResult)
                : new Reply(
                        422,
                        Problem.of(422, "key-reused", "The key belongs to another request.")
                                .toJson());
    }
}
