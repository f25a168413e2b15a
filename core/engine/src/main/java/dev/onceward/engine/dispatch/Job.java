package dev.onceward.engine.dispatch;

import dev.onceward.schema.database.Columns;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * A delivery on its way through the engine.
 *
 * @param done completes once the database holds whatever became of it
 */
public record Job(Delivery delivery, CompletableFuture<Boolean> done) {

    public UUID id() {
        return delivery.id();
    }

    int bytes() {
        return delivery.bytes();
    }

    /** This job, once its command has been marked, so that it is not taken for a suspect when it is queued again. */
    public Job asMarked() {
        return new Job(new Delivery(id(), delivery.type(), bytes(), delivery.failedBefore(), false), done);
    }

    /** A job for the same command, which no offset waits for. If it ends the process, only its mark tells. */
    public Job withoutOffset() {
        return new Job(
                new Delivery(id(), delivery.type(), bytes(), delivery.failedBefore(), true), new CompletableFuture<>());
    }

    public static UUID[] ids(List<Job> jobs) {
        return Columns.uuids(jobs, Job::id);
    }

    public static void complete(List<Job> jobs) {
        jobs.forEach(job -> job.done().complete(true));
    }
}
