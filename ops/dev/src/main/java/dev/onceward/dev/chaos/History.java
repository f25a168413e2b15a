package dev.onceward.dev.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.onceward.handler.Caller;
import dev.onceward.schema.ScopedKey;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** What the clients were told, by the number of the command. It is checked against itself as it grows. */
final class History {
    static final int CALLERS = 4;

    final Guarantee oneAnswer = new Guarantee("A key never gave two different commands or results");
    final Guarantee otherBodyRefused = new Guarantee("A key with another body was always refused");
    final Guarantee callersApart = new Guarantee("No caller saw another's command");
    final Guarantee onlyPromisedAnswers = new Guarantee("Every answer was an outcome, a 202 or a 503");

    private final long seed;
    private final Excuses excuses;
    private final AtomicReferenceArray<UUID> ids;
    private final AtomicLongArray results;
    private final AtomicInteger done = new AtomicInteger();

    History(int commands, long seed, Excuses excuses) {
        this.seed = seed;
        this.excuses = excuses;
        ids = new AtomicReferenceArray<>(commands);
        results = new AtomicLongArray(commands);
    }

    /** All callers use the same keys, to test that one caller's key never collides with another's. */
    ScopedKey keyOf(int number) {
        var caller = new Caller("tenant-" + number % 2, "subject-" + number % CALLERS / 2);
        return new ScopedKey(
                caller,
                "create-order",
                UUID.nameUUIDFromBytes((seed + "/" + number / CALLERS).getBytes(UTF_8))
                        .toString());
    }

    boolean wasSetAside(UUID id) {
        return excuses.wasSetAside(id);
    }

    boolean wasForgotten(int number) {
        return excuses.wasForgotten(keyOf(number));
    }

    /** Whether a failover lost the outcome of the command that has this one's caller and key, and that type. */
    boolean lostItsOutcome(int number, String type) {
        ScopedKey order = keyOf(number);
        return excuses.lostItsOutcome(new ScopedKey(order.caller(), type, order.key()));
    }

    void acknowledged(int number, UUID id) {
        UUID earlier = ids.getAndSet(number, id);
        oneAnswer.check(earlier == null || earlier.equals(id) || wasForgotten(number), () -> earlier + " and " + id);
    }

    void gotResult(int number, String result) {
        callersApart.check(result.contains("\"customerId\":\"" + number + "\""), () -> result);
        long earlier = results.getAndSet(number, digest(result));
        oneAnswer.check(
                earlier == 0 || earlier == digest(result) || lostItsOutcome(number, "create-order"),
                () -> "a second result: " + result);
    }

    void clientIsDone() {
        done.incrementAndGet();
    }

    int done() {
        return done.get();
    }

    int size() {
        return ids.length();
    }

    Optional<UUID> idOf(int number) {
        return Optional.ofNullable(ids.get(number));
    }

    boolean agreesWith(int number, String storedResult) {
        return results.get(number) == 0
                || results.get(number) == digest(storedResult)
                || lostItsOutcome(number, "create-order");
    }

    // Only a digest is kept, as a million whole results would not fit in the heap.
    private static long digest(String result) {
        return UUID.nameUUIDFromBytes(result.getBytes(UTF_8)).getLeastSignificantBits();
    }
}
