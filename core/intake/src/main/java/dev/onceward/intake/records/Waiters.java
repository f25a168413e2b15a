package dev.onceward.intake.records;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.onceward.runtime.background.PeriodicTask;
import dev.onceward.runtime.background.WaitingOrder;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.store.WakeUpListener;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.context.SmartLifecycle;

/** Looks at a waiter's record when a wake-up names it, and now and then without one, since any may be lost. */
public final class Waiters implements SmartLifecycle {
    // With no wake-ups, this is how soon a waiter first looks at its record.
    private static final Duration TICK = Duration.ofMillis(10);
    // The longest that a lost wake-up delays an answer.
    private static final long MAX_GAP_NANOS = MILLISECONDS.toNanos(500);

    private static final class Waiter {
        final CompletableFuture<CommandRecord> result = new CompletableFuture<>();
        final long since = System.nanoTime();
        final long deadline;
        volatile CommandRecord latest;
        long lastLook = since;

        Waiter(CommandRecord record, Duration patience) {
            latest = record;
            deadline = since + patience.toNanos();
        }

        void see(CommandRecord record) {
            latest = record;
            if (record.state().isFinal()) {
                result.complete(record);
            }
        }

        void giveUp() {
            result.complete(latest);
        }
    }

    private final RecordLoader records;
    private final WakeUpListener listener;
    private final Timer waited;
    private final int limit;
    private final WaitingOrder<Waiter> order = new WaitingOrder<>();
    // Each list is replaced, never changed, so it can be read without a lock.
    private final Map<UUID, List<Waiter>> waiting = new ConcurrentHashMap<>();
    private final UnclaimedWakeUps unclaimed = new UnclaimedWakeUps();
    private final Set<UUID> beingSwept = ConcurrentHashMap.newKeySet();
    private volatile List<PeriodicTask> jobs = List.of();
    // From the first, as a bean may wait for a command while the application is still starting.
    private volatile boolean running = true;

    public Waiters(RecordLoader records, DataSource dataSource, int limit, MeterRegistry meters) {
        this.limit = limit;
        this.records = records;
        listener = new WakeUpListener(dataSource, this::wakeUp);
        waited =
                Timer.builder("idempotency.wait").publishPercentiles(0.95, 0.99).register(meters);
    }

    /** Completes with the final record, or with the latest one if it must stop waiting first. */
    public CompletableFuture<CommandRecord> await(CommandRecord record, Duration patience) {
        if (record.state().isFinal() || patience.isZero()) {
            return completedFuture(record);
        }
        var waiter = new Waiter(record, patience);
        waiting.merge(
                record.id(),
                List.of(waiter),
                (earlier, added) ->
                        Stream.concat(earlier.stream(), added.stream()).toList());
        if (!ensureJobs()) {
            waiter.giveUp();
        } else if (unclaimed.contains(record.id())) {
            look(Stream.of(record.id()));
        }
        // The container does not tell us of a client that has hung up. It is most likely among the oldest, and if that
        // one is still there, it asks again.
        if (order.add(waiter) > limit) {
            order.takeLongest(Duration.ZERO).ifPresent(Waiter::giveUp);
        }
        return waiter.result.whenComplete((answer, failure) -> {
            order.remove(waiter);
            waiting.computeIfPresent(record.id(), (id, all) -> {
                List<Waiter> left =
                        all.stream().filter(one -> !one.result.isDone()).toList();
                return left.isEmpty() ? null : left;
            });
            waited.record(System.nanoTime() - waiter.since, NANOSECONDS);
        });
    }

    @Override
    public void start() {
        running = true;
    }

    /** Runs before the web server's graceful shutdown, which would otherwise sit out every wait. */
    @Override
    public synchronized void stop() {
        running = false;
        jobs.forEach(PeriodicTask::close);
        jobs = List.of();
        waiting.values().forEach(waiters -> waiters.forEach(Waiter::giveUp));
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    // They start with the first wait, as the listener takes a connection and a processor may never wait.
    private boolean ensureJobs() {
        if (jobs.isEmpty()) {
            startJobs();
        }
        return running;
    }

    private synchronized void startJobs() {
        if (running && jobs.isEmpty()) {
            jobs = List.of(
                    new PeriodicTask("wake-up listener", Duration.ofSeconds(1), listener::listen),
                    new PeriodicTask("waiter sweep", TICK, this::sweep));
        }
    }

    // With no wake-ups, as behind PgBouncer, a young waiter is looked at often and an old one seldom.
    private void sweep() {
        long now = System.nanoTime();
        boolean hinted = listener.isListening();
        List<UUID> due = new ArrayList<>();
        waiting.forEach((id, waiters) -> {
            for (Waiter waiter : waiters) {
                long gap = hinted ? MAX_GAP_NANOS : Math.min((now - waiter.since) / 4, MAX_GAP_NANOS);
                if (now - waiter.deadline >= 0) {
                    waiter.giveUp();
                } else if (now - waiter.lastLook >= gap) {
                    waiter.lastLook = now;
                    if (beingSwept.add(id)) {
                        due.add(id);
                    }
                }
            }
        });
        look(due.stream());
        beingSwept.removeIf(id -> !waiting.containsKey(id));
    }

    private void wakeUp(Stream<UUID> ids) {
        List<UUID> ended = ids.toList();
        // Noted before the look, so that a waiter that registers in between is found by one or the other.
        ended.stream().filter(id -> !waiting.containsKey(id)).forEach(unclaimed::add);
        look(ended.stream());
    }

    private void look(Stream<UUID> ids) {
        List<CommandRecord> known = ids.map(waiting::get)
                .filter(Objects::nonNull)
                .map(waiters -> waiters.get(0).latest)
                .toList();
        if (known.isEmpty()) {
            return;
        }
        Iterator<CompletableFuture<Optional<CommandRecord>>> answers =
                records.refresh(known).iterator();
        for (CommandRecord before : known) {
            UUID id = before.id();
            answers.next()
                    .whenComplete((found, failure) -> beingSwept.remove(id))
                    .thenAccept(found -> found.ifPresent(
                            record -> waiting.getOrDefault(id, List.of()).forEach(waiter -> waiter.see(record))));
        }
    }
}
