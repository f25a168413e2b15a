package dev.onceward.embedded.signin;

import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Stores values under random tickets, each of which can be redeemed once and expires soon. */
final class Tickets<T> {
    private static final Duration LIFETIME = Duration.ofMinutes(2);
    // Bounds memory, as expired tickets are not cleaned up.
    private static final int MAX_OPEN = 100;
    private static final SecureRandom RANDOM = new SecureRandom();

    private record Held<T>(T value, Instant until) {}

    private final Map<String, Held<T>> open = new LinkedHashMap<>();

    static String unguessable() {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    synchronized String issue(T value) {
        if (open.size() == MAX_OPEN) {
            open.remove(open.keySet().iterator().next());
        }
        String ticket = unguessable();
        open.put(ticket, new Held<>(value, Instant.now().plus(LIFETIME)));
        return ticket;
    }

    synchronized Optional<T> redeem(String ticket) {
        return Optional.ofNullable(open.remove(ticket))
                .filter(held -> held.until().isAfter(Instant.now()))
                .map(Held::value);
    }
}
