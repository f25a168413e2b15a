package dev.onceward.engine;

import dev.onceward.handler.BatchHandler;
import dev.onceward.handler.CommandHandler;
import dev.onceward.handler.Handler;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs a {@link Handler} or a {@link BatchHandler}, and keeps one bad command from harming those beside it. */
final class TransactionLane<P, R> implements Lane {
    private static final int BATCH_SIZE = 1_000;
    private static final int SMALLEST_PART = 32;
    private static final int LONG_QUEUE = 64;
    // The second joins in when a full batch waits, or the first is slow.
    private static final int BATCH_WORKERS = 2;

    private final Policy policy;
    private final Workshop workshop;
    private final TypeMeters meters;
    private final Attempt<P, R> attempt;
    private final JobQueue singles;
    private final JobQueue batches;
    private final AtomicInteger partSize = new AtomicInteger(BATCH_SIZE);

    TransactionLane(CommandHandler<P, R> handler, Policy policy, Workshop workshop) {
        this.policy = policy;
        this.workshop = workshop;
        String type = handler.type().name();
        meters = new TypeMeters(type, workshop.meters());
        attempt = new Attempt<>(handler, policy, workshop, meters);
        singles = new JobQueue(type, policy.concurrency(), 1, this::work);
        batches = handler instanceof BatchHandler
                ? new JobQueue(type + " batch", BATCH_WORKERS, BATCH_SIZE, this::work)
                : singles;
    }

    @Override
    public void add(List<Job> jobs) {
        batches.add(jobs.stream().filter(job -> !job.delivery().failedBefore()).toList());
        singles.add(jobs.stream().filter(job -> job.delivery().failedBefore()).toList());
    }

    @Override
    public void runHere(List<Job> jobs) {
        if (batches.equals(singles)) {
            jobs.forEach(job -> work(List.of(job)));
        } else {
            work(jobs);
        }
    }

    @Override
    public void close() {
        batches.close();
        singles.close();
    }

    private void work(List<Job> jobs) {
        // A batch handler's singles are only its retries, and its other commands are in a hurry.
        if (batches.equals(singles) && singles.size() > LONG_QUEUE) {
            workshop.wakeUps().noHurry();
        }
        workshop.crashWatch().run(jobs, policy, meters, this::runInParts);
    }

    // While batches keep failing they are kept small, since each failure throws away the work on all of its batch.
    private void runInParts(List<Job> jobs) {
        for (int from = 0; from < jobs.size(); ) {
            int size = partSize.get();
            List<Job> part = jobs.subList(from, Math.min(from + size, jobs.size()));
            from += part.size();
            if (runOrDivide(part)) {
                partSize.set(Math.min(size + size / 8, BATCH_SIZE));
            } else if (part.size() > 1) {
                partSize.set(Math.max(part.size() / 2, SMALLEST_PART));
            }
        }
    }

    /** The commands have failed together. If the first half commits, the second is known to fail, and is not tried whole. */
    private void divide(List<Job> jobs) {
        List<Job> second = jobs.subList(jobs.size() / 2, jobs.size());
        if (runOrDivide(jobs.subList(0, jobs.size() / 2)) && second.size() > 1) {
            divide(second);
        } else {
            runOrDivide(second);
        }
    }

    /** Returns whether they committed together. */
    private boolean runOrDivide(List<Job> jobs) {
        try {
            attempt.run(Job.ids(jobs));
            Job.complete(jobs);
            return true;
        } catch (TransactionFailure failure) {
            if (jobs.size() == 1) {
                workshop.setbacks().record(jobs.get(0).id(), failure, policy, meters);
                Job.complete(jobs);
            } else if (failure.isTimeout()) {
                // Halving would cost the time limit again at every step.
                singles.add(jobs.stream().map(Job::asAnnounced).toList());
            } else {
                divide(jobs);
            }
            return false;
        }
    }
}
