package dev.onceward.engine;

import dev.onceward.handler.ExternalHandler;
import dev.onceward.schema.background.Threads;
import dev.onceward.schema.json.JsonSchemas;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs an {@link ExternalHandler}, as many commands at once as its concurrency allows. A delivery is done before its
 * call starts. If no worker is free, it is done once its record says when to publish it again, and waits here as an id.
 * So a slow provider holds neither an offset nor the consumer's room for other types.
 */
final class ExternalLane<P, A, R> implements Lane {
    private static final int MAX_WAITING = 50_000;

    private static final String REGISTER = """
            insert into onceward.external_types (type, answer_schema) values (?, ?)
            on conflict (type) do update set answer_schema = excluded.answer_schema
            returning type
            """;

    private final Policy policy;
    private final Workshop workshop;
    private final TypeMeters meters;
    private final ExternalStep<P, A, R> step;
    private final ExternalCall<P, A> call;
    private final JobQueue workers;
    private final JobQueue overflow;
    private final JobQueue suspects;
    // Shared by the workers and the suspects, which together keep to the concurrency.
    private final Semaphore slots;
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
        suspects = new JobQueue(type + " suspects", 1, 1, jobs -> runSuspect(jobs.get(0)));
        slots = new Semaphore(policy.concurrency());
        String answerSchema =
                JsonSchemas.ofInput(handler.provider().answer(), "#").toString();
        // In the background: a processor that does not migrate may start while its database is down.
        Threads.named(type)
                .newThread(() -> workshop.patient().query(REGISTER, row -> true, type, answerSchema))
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
        suspects.close(policy.timeLimit().plus(Lease.LEEWAY));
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
            } else if (!workshop.crashWatch()
                    .withoutSuspects(List.of(job), suspects)
                    .isEmpty()) {
                run(job, Runnable::run);
            }
        } finally {
            open.decrementAndGet();
        }
    }

    private void runSuspect(Job suspect) {
        run(suspect, firstStep -> workshop.crashWatch().runSuspect(suspect, policy, meters, firstStep));
    }

    private void run(Job job, Executor firstStep) {
        slots.acquireUninterruptibly();
        try {
            if (closing) {
                job.done().cancel(false);
                return;
            }
            List<Lease<P>> taken = new ArrayList<>();
            firstStep.execute(() -> step.take(job.id()).ifPresent(taken::add));
            Job.complete(List.of(job));
            if (!taken.isEmpty() && call.make(taken.get(0))) {
                step.take(job.id());
            }
        } finally {
            slots.release();
        }
    }
}
