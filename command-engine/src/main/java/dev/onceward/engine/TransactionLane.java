package dev.onceward.engine;

import dev.onceward.handler.BatchHandler;
import dev.onceward.handler.CommandHandler;
import dev.onceward.handler.Handler;
import java.util.List;

/** Runs a {@link Handler} or a {@link BatchHandler}, and keeps one bad command from harming those beside it. */
final class TransactionLane<P, R> implements Lane {
    private static final int BATCH_SIZE = 1_000;
    // The second joins in when a full batch waits, or the first is slow.
    private static final int BATCH_WORKERS = 2;

    private final Policy policy;
    private final Workshop workshop;
    private final TypeMeters meters;
    private final Attempt<P, R> attempt;
    private final JobQueue singles;
    private final JobQueue batches;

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
    public void close() {
        batches.close();
        singles.close();
    }

    private void work(List<Job> jobs) {
        workshop.crashWatch().run(jobs, policy, meters, this::runOrDivide);
    }

    private void runOrDivide(List<Job> jobs) {
        try {
            attempt.run(Job.ids(jobs));
            Job.complete(jobs);
        } catch (TransactionFailure failure) {
            if (jobs.size() == 1) {
                workshop.setbacks().record(jobs.get(0).id(), failure, policy, meters);
                Job.complete(jobs);
            } else if (failure.isTimeout()) {
                // Halving would cost the time limit again at every step.
                singles.add(jobs.stream().map(Job::asAnnounced).toList());
            } else {
                runOrDivide(jobs.subList(0, jobs.size() / 2));
                runOrDivide(jobs.subList(jobs.size() / 2, jobs.size()));
            }
        }
    }
}
