package dev.onceward.engine;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.onceward.handler.BatchHandler;
import dev.onceward.handler.CommandHandler;
import dev.onceward.handler.Handler;
import dev.onceward.schema.failures.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a {@link Handler} or a {@link BatchHandler}, and keeps one bad command from harming those beside it. */
final class TransactionLane<P, R> implements Lane {
    private static final Logger log = LoggerFactory.getLogger(TransactionLane.class);
    private static final int BATCH_SIZE = 1_000;
    private static final int SMALLEST_PART = 32;
    private static final int LONG_QUEUE = 64;
    // The second joins in when a full batch waits, or the first is slow.
    private static final int BATCH_WORKERS = 2;

    // The search for one bad command fails many batches in a row.
    private static final long LOG_SPACING_NANOS = SECONDS.toNanos(10);

    private enum Run {
        COMMITTED,
        SET_ASIDE,
        FAILED_TOGETHER
    }

    private final String type;
    private final Policy policy;
    private final Workshop workshop;
    private final TypeMeters meters;
    private final Attempt<P, R> attempt;
    private final JobQueue singles;
    private final JobQueue batches;
    private final JobQueue suspects;
    private volatile long nextLog = System.nanoTime();
    private final AtomicInteger partSize = new AtomicInteger(BATCH_SIZE);

    TransactionLane(CommandHandler<P, R> handler, Policy policy, Workshop workshop) {
        this.policy = policy;
        this.workshop = workshop;
        type = handler.type().name();
        meters = new TypeMeters(type, workshop.meters());
        attempt = new Attempt<>(handler, policy, workshop, meters);
        suspects = new JobQueue(type + " suspects", 1, 1, this::runSuspect);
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
        suspects.close();
    }

    private void work(List<Job> jobs) {
        // A batch handler's singles are only its retries, and its other commands are in a hurry.
        if (batches.equals(singles) && singles.size() > LONG_QUEUE) {
            workshop.wakeUps().noHurry();
        }
        runInParts(workshop.crashWatch().withoutSuspects(jobs, suspects));
    }

    private void runSuspect(List<Job> one) {
        workshop.crashWatch().runSuspect(one.get(0), policy, meters, () -> run(one));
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

    /** Returns whether they committed together. */
    private boolean runOrDivide(List<Job> jobs) {
        Run run = run(jobs);
        if (run == Run.FAILED_TOGETHER) {
            List<Job> untried = isolateOne(jobs);
            // Usually there was one bad command. If not, halving keeps the search for many from being quadratic.
            if (run(untried) == Run.FAILED_TOGETHER) {
                runOrDivide(untried.subList(0, untried.size() / 2));
                runOrDivide(untried.subList(untried.size() / 2, untried.size()));
            }
        }
        return run == Run.COMMITTED;
    }

    /** Halves commands that have failed together until a bad one is alone. Returns those that it had no need to run. */
    private List<Job> isolateOne(List<Job> jobs) {
        List<Job> untried = new ArrayList<>();
        List<Job> failing = jobs;
        while (failing.size() > 1) {
            List<Job> first = failing.subList(0, failing.size() / 2);
            List<Job> second = failing.subList(failing.size() / 2, failing.size());
            Run run = run(first);
            if (run == Run.COMMITTED) {
                failing = second;
            } else {
                untried.addAll(second);
                failing = run == Run.FAILED_TOGETHER ? first : List.of();
            }
        }
        run(failing);
        return untried;
    }

    private Run run(List<Job> jobs) {
        try {
            if (!jobs.isEmpty()) {
                attempt.run(Job.ids(jobs));
                Job.complete(jobs);
            }
            return Run.COMMITTED;
        } catch (TransactionFailure failure) {
            if (jobs.size() == 1) {
                workshop.setbacks().record(jobs.get(0).id(), failure, policy, meters);
                Job.complete(jobs);
                return Run.SET_ASIDE;
            }
            noteFailedBatch(jobs.size(), failure);
            if (!failure.isTimeout()) {
                return Run.FAILED_TOGETHER;
            }
            // Halving would cost the time limit again at every step.
            singles.add(jobs.stream().map(Job::asAnnounced).toList());
            return Run.SET_ASIDE;
        }
    }

    private void noteFailedBatch(int size, TransactionFailure failure) {
        meters.batchFailed();
        if (System.nanoTime() - nextLog >= 0) {
            nextLog = System.nanoTime() + LOG_SPACING_NANOS;
            log.warn(
                    "A batch of {} commands of {} failed, and runs again in parts",
                    size,
                    type,
                    Failures.withoutMessages(failure.reason()));
        }
    }
}
