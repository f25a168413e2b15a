package dev.onceward.cli.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** What the clients were told, by the number of the command. It is checked against itself as it grows. */
final class History {
    final Guarantee oneAnswer = new Guarantee("A key never gave two different commands or results");
    final Guarantee otherBodyRefused = new Guarantee("A key with another body was always refused");
    final Guarantee callersApart = new Guarantee("No caller saw another's command");
    final Guarantee onlyPromisedAnswers = new Guarantee("Every answer was an outcome, a 202 or a 503");

    private final AtomicReferenceArray<UUID> ids;
    private final AtomicLongArray results;
    private final AtomicInteger done = new AtomicInteger();

    History(int commands) {
        ids = new AtomicReferenceArray<>(commands);
        results = new AtomicLongArray(commands);
    }

    void acknowledged(int number, UUID id) {
        UUID earlier = ids.getAndSet(number, id);
        oneAnswer.check(earlier == null || earlier.equals(id), () -> earlier + " and " + id);
    }

    void gotResult(int number, String result) {
        callersApart.check(result.contains("\"customerId\":\"" + number + "\""), () -> result);
        long earlier = results.getAndSet(number, digest(result));
        oneAnswer.check(earlier == 0 || earlier == digest(result), () -> "a second result: " + result);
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
        return results.get(number) == 0 || results.get(number) == digest(storedResult);
    }

    // A million results would not fit the heap.
    private static long digest(String result) {
        return UUID.nameUUIDFromBytes(result.getBytes(UTF_8)).getLeastSignificantBits();
    }
}
