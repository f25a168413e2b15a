package dev.onceward.bench.application;

import dev.onceward.bench.load.Tally;
import dev.onceward.bench.load.Work;
import dev.onceward.handler.Outcome;
import dev.onceward.handler.RetryLaterException;
import dev.onceward.handler.Ticket;
import dev.onceward.orders.Order;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One spell in which each thread submits an order, waits for its outcome, and submits the next. */
final class SubmittingSpell {
    // As long as the HTTP clients wait.
    private static final Duration PATIENCE = Duration.ofSeconds(25);

    private final Supplier<Ticket<Order>> submit;
    private final Queue<Long> latencies = new ConcurrentLinkedQueue<>();
    // By the status that a route would have answered with, as the other rows count them.
    private final Map<Integer, Long> unexpected = new ConcurrentHashMap<>();

    SubmittingSpell(Supplier<Ticket<Order>> submit) {
        this.submit = submit;
    }

    Tally run(int threads, Duration time) {
        long start = System.nanoTime();
        Runnable submitter = () -> {
            while (System.nanoTime() - start < time.toNanos()) {
                placeOrder();
            }
        };
        Executor threadEach = task -> new Thread(task, "submitter").start();
        CompletableFuture.allOf(Stream.generate(() -> CompletableFuture.runAsync(submitter, threadEach))
                        .limit(threads)
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        double seconds = (System.nanoTime() - start) / 1e9;
        long[] sorted = latencies.stream().mapToLong(Long::longValue).sorted().toArray();
        long orders = sorted.length + unexpected.getOrDefault(202, 0L);
        return new Tally(sorted.length, 0, orders, orders * Work.ORDER.items().size(), unexpected, seconds, sorted);
    }

    private void placeOrder() {
        long sent = System.nanoTime();
        try {
            Outcome<Order> outcome = submit.get().outcome(PATIENCE).join().orElse(null);
            if (outcome instanceof Outcome.Succeeded) {
                latencies.add(System.nanoTime() - sent);
            } else {
                unexpected.merge(
                        outcome instanceof Outcome.Rejected<Order> rejection ? rejection.status() : 202, 1L, Long::sum);
            }
        } catch (RetryLaterException e) {
            unexpected.merge(503, 1L, Long::sum);
        }
    }
}
