package dev.onceward.bench.rows;

import dev.onceward.bench.load.Work;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.Service;
import dev.onceward.runtime.background.PeriodicTask;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** Load in the background, which nobody measures. */
final class SteadyLoad {

    private SteadyLoad() {}

    /** Sends requests at a fixed rate, without waiting and whatever the answers, until it is closed. */
    static PeriodicTask of(Service api, Work work, int perSecond) {
        ApiClient client = ApiClient.of(api.address(), work.tokens().get(0));
        long start = System.nanoTime();
        var sent = new AtomicLong();
        return new PeriodicTask("steady load", Duration.ofMillis(10), () -> {
            for (; sent.get() < (System.nanoTime() - start) / 1e9 * perSecond; sent.incrementAndGet()) {
                client.postAsync(work.path(), UUID.randomUUID().toString(), work.body());
            }
        });
    }
}
