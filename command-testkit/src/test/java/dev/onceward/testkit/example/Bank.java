package dev.onceward.testkit.example;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/** It deduplicates by reference, and loses the first reply to each. */
@Component
final class Bank {
    record Booking(String number) {}

    final Map<UUID, Long> charged = new ConcurrentHashMap<>();

    Booking charge(UUID reference, long cents) {
        Assert.state(charged.putIfAbsent(reference, cents) != null, "The reply was lost");
        return new Booking("B-" + reference);
    }
}
