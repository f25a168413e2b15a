package dev.onceward.engine.external;

import dev.onceward.engine.dispatch.Job;
import dev.onceward.engine.dispatch.JobQueue;
import dev.onceward.engine.dispatch.PoisonCommandGuard;
import dev.onceward.engine.dispatch.RetryScheduler;
import dev.onceward.engine.dispatch.TypeExecutor;
import dev.onceward.engine.transaction.Policy;
import dev.onceward.engine.transaction.TypeMeters;
import dev.onceward.handler.ExternalHandler;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Runs an {@link ExternalHandler}, as many commands at once as its concurrency allows. A delivery is done before its
 * call starts. If no worker is free, the command's record gets a time for another message, the delivery is done, and the id
 * waits in memory. So a slow provider holds back no offset, and leaves the consumer's capacity to other types.
 */
public final class ExternalExecutor<P, A, R> implements TypeExecutor {
    // A few megabytes of ids. Any more wait for their next message.
    private static final int MAX_WAITING = 50_000;

    private final Policy policy;
    private final RetryScheduler retries;
    private final PoisonCommandGuard poison;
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

    public ExternalExecutor(
            Policy policy,
            TypeMeters meters,
            ExternalStep<P, A, R> step,
            ExternalCall<P, A> call,
            RetryScheduler retries,
            PoisonCommandGuard poison) {
        this.policy = policy;
        this.meters = meters;
        this.step = step;
        this.call = call;
        this.retries = retries;
        this.poison = poison;
        String type = meters.type();
        workers = new JobQueue(type, policy.concurrency(), 1, jobs -> work(jobs.get(0)));
        overflow = new JobQueue(type + " overflow", 1, 1_000, this::keepForLater);
        suspects = new JobQueue(type + " suspects", 1, 1, jobs -> runSuspect(jobs.get(0)));
        slots = new Semaphore(policy.concurrency());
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
        retries.publishLater(Job.ids(jobs));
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
            } else if (!poison.withoutSuspects(List.of(job), suspects).isEmpty()) {
                run(job, Runnable::run);
            }
        } finally {
            open.decrementAndGet();
        }
    }

    private void runSuspect(Job suspect) {
        run(suspect, firstStep -> poison.runSuspect(suspect, policy, meters, firstStep));
    }

    private void run(Job job, Consumer<Runnable> aroundFirstStep) {
        slots.acquireUninterruptibly();
        try {
            if (closing) {
                job.done().cancel(false);
                return;
            }
            List<Lease<P>> taken = new ArrayList<>();
            aroundFirstStep.accept(() -> step.advance(job.id()).ifPresent(taken::add));
            Job.complete(List.of(job));
            if (!taken.isEmpty() && call.make(taken.get(0))) {
                step.advance(job.id()); // This settles it.
            }
        } finally {
            slots.release();
        }
    }
}
