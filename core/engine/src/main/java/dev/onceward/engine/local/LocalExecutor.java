package dev.onceward.engine.local;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.onceward.engine.dispatch.Job;
import dev.onceward.engine.dispatch.JobQueue;
import dev.onceward.engine.dispatch.PoisonCommandGuard;
import dev.onceward.engine.dispatch.RetryScheduler;
import dev.onceward.engine.dispatch.TypeExecutor;
import dev.onceward.engine.local.BatchSplitter.Run;
import dev.onceward.engine.transaction.CallerBoundary;
import dev.onceward.engine.transaction.CommandTransaction;
import dev.onceward.engine.transaction.HandlerContext;
import dev.onceward.engine.transaction.Policy;
import dev.onceward.engine.transaction.TransactionFailure;
import dev.onceward.engine.transaction.TypeMeters;
import dev.onceward.engine.transaction.WakeUpSender;
import dev.onceward.handler.BatchHandler;
import dev.onceward.handler.CommandHandler;
import dev.onceward.handler.Handler;
import dev.onceward.runtime.failures.Failures;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a {@link Handler} or a {@link BatchHandler}, and keeps one bad command from harming those beside it. */
public final class LocalExecutor<P, R> implements TypeExecutor {
    private static final Logger log = LoggerFactory.getLogger(LocalExecutor.class);
    // Behind this many others, a command waits so long that a short delay of its wake-up does not matter.
    private static final int LONG_QUEUE = 64;
    // The second joins in when a full batch waits, or the first is slow.
    private static final int BATCH_WORKERS = 2;

    // The search for one bad command fails many batches in a row, and one line in the log is enough.
    private static final long LOG_SPACING_NANOS = SECONDS.toNanos(10);

    private final String type;
    private final Policy policy;

    private final TypeMeters meters;
    private final CommandTransaction<P> transaction;
    private final Attempt<P, R> attempt;
    private final CallerBoundary boundary;
    private final RetryScheduler retries;
    private final PoisonCommandGuard poison;
    private final WakeUpSender wakeUps;
    private final BatchSplitter<Job> splitter = new BatchSplitter<>(this::run);
    private final JobQueue singles;
    private final JobQueue batches;
    private final JobQueue suspects;
    private volatile long nextLog = System.nanoTime();

    public LocalExecutor(
            CommandHandler<P, R> handler,
            Policy policy,
            TypeMeters meters,
            CommandTransaction<P> transaction,
            HandlerContext context,
            CallerBoundary boundary,
            RetryScheduler retries,
            PoisonCommandGuard poison,
            WakeUpSender wakeUps) {
        this.policy = policy;
        this.meters = meters;
        this.transaction = transaction;
        this.boundary = boundary;
        this.retries = retries;
        this.poison = poison;
        this.wakeUps = wakeUps;
        type = handler.type().name();
        attempt = new Attempt<>(handler, context);
        suspects = new JobQueue(type + " suspects", 1, 1, this::runSuspect);
        singles = new JobQueue(type, policy.concurrency(), 1, this::work);
        batches = handler instanceof BatchHandler
                ? new JobQueue(type + " batch", BATCH_WORKERS, BatchSplitter.LARGEST_PART, this::work)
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
        // Only for a plain handler: a batch handler's queue of singles holds just its retries.
        if (batches.equals(singles) && singles.size() > LONG_QUEUE) {
            wakeUps.noHurry();
        }
        for (List<Job> ofOneCaller : Job.byCaller(jobs, boundary)) {
            splitter.runInParts(poison.withoutSuspects(ofOneCaller, suspects));
        }
    }

    private void runSuspect(List<Job> one) {
        poison.runSuspect(one.get(0), policy, meters, () -> run(one));
    }

    private Run run(List<Job> jobs) {
        try {
            CommandTransaction.Pass<P> pass =
                    transaction.run(Job.ids(jobs), jobs.get(0).caller(), attempt);
            retries.leaveUnreadable(pass.claimed());
            Set<UUID> left = pass.leftUnfinished();
            Map<Boolean, List<Job>> byLeft =
                    jobs.stream().collect(Collectors.partitioningBy(job -> left.contains(job.id())));
            Job.complete(requireNonNull(byLeft.get(false)));
            runAlone(requireNonNull(byLeft.get(true)));
            return Run.COMMITTED;
        } catch (TransactionFailure failure) {
            if (jobs.size() == 1) {
                retries.afterFailure(jobs.get(0).id(), failure, policy, meters);
                Job.complete(jobs);
                return Run.SET_ASIDE;
            }
            noteFailedBatch(jobs.size(), failure);
            if (!failure.isTimeout()) {
                return Run.FAILED_TOGETHER;
            }
            // Halving would cost the time limit again at every step.
            runAlone(jobs);
            return Run.SET_ASIDE;
        }
    }

    private void runAlone(List<Job> jobs) {
        singles.add(jobs.stream().map(Job::asMarked).toList());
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
