package dev.onceward.engine;

import dev.onceward.handler.ExternalHandler;
import dev.onceward.schema.background.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs an {@link ExternalHandler}, as many commands at once as its concurrency allows. A delivery is done before its
 * call starts. If no worker is free, it is done once its record says when to publish it again, and waits here as an id.
 * So a slow provider holds neither an offset nor the consumer's room for other types.
 */
final class ExternalLane<P, A, R> implements Lane {
    private static final int MAX_WAITING = 50_000;

    private static final String REGISTER =
            "insert into onceward.external_types values (?) on conflict do nothing returning type";

    private final Policy policy;
    private final Workshop workshop;
    private final TypeMeters meters;
    private final ExternalStep<P, A, R> step;
    private final ExternalCall<P, A> call;
    private final JobQueue workers;
    private final JobQueue overflow;
    private final AtomicInteger open = new AtomicInteger();
    private final Set<UUID> waiting = ConcurrentHashMap.newKeySet();
    private volatile boolean closing;

    ExternalLane(ExternalHandler<P, A, R> handler, Policy policy, Workshop workshop) {
        this.policy = policy;
        this.workshop = workshop;
        String type = handler.type().name();
        meters = new TypeMeters(type, workshop.meters());
        var reports = new Reports(workshop.patient(), policy, meters);
        step = new ExternalStep<>(handler, policy, workshop, meters, reports);
        call = new ExternalCall<>(handler, policy, workshop, reports, meters);
        workers = new JobQueue(type, policy.concurrency(), 1, jobs -> work(jobs.get(0)));
        overflow = new JobQueue(type + " overflow", 1, 1_000, this::keepForLater);
        // In the background: a processor that does not migrate may start while its database is down.
        Threads.named(type)
                .newThread(() -> workshop.patient().query(REGISTER, row -> true, type))
                .start();
    }

    @Override
    public void add(List<Job> jobs) {
        int free = Math.max(Math.min(policy.concurrency() - open.get(), jobs.size()), 0);
        enqueue(jobs.subList(0, free));
        overflow.add(jobs.subList(free, jobs.size()));
    }

    @Override
    public void runHere(List<Job> jobs) {
        for (Job job : jobs) {
            open.incrementAndGet();
            work(job);
        }
    }

    @Override
    public void stopStarting() {
        closing = true;
    }

    /** Waits for the calls that are under way: each one that is cut off would be in doubt. */
    @Override
    public void close() {
        overflow.close();
        workers.close(policy.timeLimit().plus(Lease.LEEWAY));
    }

    private void enqueue(List<Job> jobs) {
        open.addAndGet(jobs.size());
        workers.add(jobs);
    }

    private void keepForLater(List<Job> jobs) {
        workshop.setbacks().publishLater(Job.ids(jobs));
        Job.complete(jobs);
        enqueue(jobs.stream()
                .filter(job -> waiting.size() < MAX_WAITING && waiting.add(job.id()))
                .map(Job::withoutOffset)
                .toList());
    }

    private void work(Job job) {
        try {
            waiting.remove(job.id());
            if (closing) {
                job.done().cancel(false);
                return;
            }
            List<Lease<P>> taken = new ArrayList<>();
            workshop.crashWatch()
                    .run(
                            List.of(job),
                            policy,
                            meters,
                            alone -> step.take(job.id()).ifPresent(taken::add));
            Job.complete(List.of(job));
            if (!taken.isEmpty() && call.make(taken.get(0))) {
                workshop.crashWatch().run(List.of(job.asAnnounced()), policy, meters, alone -> step.take(job.id()));
            }
        } finally {
            open.decrementAndGet();
        }
    }
}
