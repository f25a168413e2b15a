package dev.onceward.bench.lab;

import dev.onceward.bench.baseline.Baseline;
import dev.onceward.bench.load.LoadClients;
import dev.onceward.embedded.ApiClient;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.springframework.util.Assert;

/** How many requests a baseline works on at once. */
public record PoolSize(Contender baseline, String token) {
    /** From four, as Tomcat keeps that many threads anyway, to 64, as all systems share PostgreSQL's connections. */
    public static final List<Integer> CHOICES = List.of(4, 6, 8, 12, 16, 32, 64);

    static final int WHILE_WARMING = 16;

    void set(int size) {
        var reply = ApiClient.of(baseline.front().address(), token).get(Baseline.POOL_PATH + size);
        Assert.state(reply.status() == 200, () -> baseline.name() + " refused its pool size: " + reply.body());
    }

    /** Tries each, and sets and returns the fastest. */
    int search(LoadClients clients, Duration spell) {
        baseline.settle();
        System.out.print(baseline.name() + " by pool size:");
        Map<Integer, Double> rates = new HashMap<>();
        for (int size : CHOICES) {
            set(size);
            // An unmeasured run, which opens the new connections and prepares their statements.
            baseline.run(clients, spell.dividedBy(5));
            rates.put(size, baseline.run(clients, spell).rate());
            System.out.printf(Locale.ROOT, "  %d: %,.0f", size, rates.get(size));
        }
        System.out.println();
        int best =
                Collections.max(rates.entrySet(), Map.Entry.comparingByValue()).getKey();
        set(best);
        return best;
    }
}
