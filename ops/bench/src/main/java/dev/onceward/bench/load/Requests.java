package dev.onceward.bench.load;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** The bytes of a work's requests. Each call overwrites the buffer that the last one returned. */
final class Requests {
    private static final int MAX_HEAD_BYTES = 4_096;

    private final Work work;
    private final ByteBuffer buffer;
    private final List<byte[]> callers;
    private final byte[] post;
    private final byte[] tail;
    private final byte[] hundredthTail;

    Requests(Work work) {
        this.work = work;
        buffer = ByteBuffer.allocateDirect(MAX_HEAD_BYTES + work.body().length());
        callers = work.tokens().stream()
                .map(token -> bytes(" HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token + "\r\n"))
                .toList();
        post = bytes("POST " + work.path());
        tail = afterKey(work.body(), work.manner().waits);
        hundredthTail = work.spoiled() == null ? tail : afterKey(work.spoiled(), false);
    }

    ByteBuffer first(long number) {
        String key = work.keys().isEmpty() ? randomKey() : inTurn(work.keys(), number);
        if (work.manner() == Manner.LOOK_UP) {
            return get("/commands/" + key, number);
        }
        return buffer.clear()
                .put(post)
                .put(inTurn(callers, number))
                .put(bytes("Idempotency-Key: " + key))
                .put(number % 100 == 99 ? hundredthTail : tail)
                .flip();
    }

    /** From the caller that sent the request of that number. */
    ByteBuffer get(String path, long number) {
        return buffer.clear()
                .put(bytes("GET " + path))
                .put(inTurn(callers, number))
                .put(bytes("\r\n"))
                .flip();
    }

    // Version 4, without the cost of a secure generator.
    private static String randomKey() {
        var random = ThreadLocalRandom.current();
        return new UUID((random.nextLong() & ~0xf000L) | 0x4000L, (random.nextLong() >>> 2) | Long.MIN_VALUE)
                .toString();
    }

    private static byte[] afterKey(String body, boolean waits) {
        return bytes((waits ? "\r\nPrefer: wait=25" : "") + "\r\nContent-Type: application/json\r\nContent-Length: "
                + body.length() + "\r\n\r\n" + body);
    }

    private static <T> T inTurn(List<T> all, long number) {
        return all.get((int) (number % all.size()));
    }

    private static byte[] bytes(String text) {
        return text.getBytes(US_ASCII);
    }
}
