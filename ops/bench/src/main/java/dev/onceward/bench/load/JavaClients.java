package dev.onceward.bench.load;

import static java.util.Objects.requireNonNull;

import dev.onceward.client.OncewardClient;
import dev.onceward.client.RemoteType;
import dev.onceward.client.Result;
import dev.onceward.orders.CreateOrder;
import dev.onceward.orders.Order;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.util.Assert;

/** Sends orders through the Java client, so many at a time. The port is ignored, as the client has its address. */
public record JavaClients(OncewardClient client, int atOnce) implements LoadClients {
    private static final RemoteType<CreateOrder, Order> TYPE = new RemoteType<>(
            CreateOrder.TYPE.name(), requireNonNull(CreateOrder.TYPE.path()), CreateOrder.class, Order.class);

    @Override
    public Tally run(int port, Duration time) {
        var free = new Semaphore(atOnce);
        Queue<Long> latencies = new ConcurrentLinkedQueue<>();
        var mishap = new AtomicReference<Object>();
        long start = System.nanoTime();
        while (System.nanoTime() - start < time.toNanos()) {
            free.acquireUninterruptibly();
            long sent = System.nanoTime();
            CompletableFuture<Result<Order>> order = client.submitAsync(TYPE, Work.ORDER);
            order.whenComplete((result, failure) -> {
                if (result instanceof Result.Succeeded) {
                    latencies.add(System.nanoTime() - sent);
                } else {
                    mishap.set(failure == null ? result : failure);
                }
                free.release();
            });
        }
        free.acquireUninterruptibly(atOnce);
        double seconds = (System.nanoTime() - start) / 1e9;
        Assert.state(mishap.get() == null, () -> "The Java client ended an order with " + mishap.get());
        long[] sorted = latencies.stream().mapToLong(Long::longValue).sorted().toArray();
        long done = sorted.length;
        return new Tally(done, 0, done, done * Work.ORDER.items().size(), Map.of(), seconds, sorted);
    }
}
