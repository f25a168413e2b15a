package dev.onceward.engine.dispatch;

import dev.onceward.engine.transaction.CallerBoundary;
import dev.onceward.handler.Caller;
import dev.onceward.schema.database.Columns;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A delivery on its way through the engine.
 *
 * @param done completes once the database holds whatever became of it
 * @param caller as its record says; read only where the application has a {@code CallerContext}
 */
public record Job(
        Delivery delivery,
        CompletableFuture<Boolean> done,
        @Nullable Caller caller) {
    public Job(Delivery delivery) {
        this(delivery, new CompletableFuture<>(), null);
    }

    public UUID id() {
        return delivery.id();
    }

    int bytes() {
        return delivery.bytes();
    }

    /** This job, once its command has been marked, so that it is not taken for a suspect when it is queued again. */
    public Job asMarked() {
        return new Job(new Delivery(id(), delivery.type(), bytes(), delivery.failedBefore(), false), done, caller);
    }

    /** A job for the same command, which no offset waits for. If it ends the process, only its mark tells. */
    public Job withoutOffset() {
        return new Job(new Delivery(id(), delivery.type(), bytes(), delivery.failedBefore(), true));
    }

    /** Splits jobs into those that may share a transaction. It completes any whose command turns out to be finished. */
    public static Collection<List<Job>> byCaller(List<Job> jobs, CallerBoundary boundary) {
        Map<UUID, Caller> callers =
                jobs.isEmpty() ? null : boundary.callers(ids(jobs)).orElse(null);
        if (callers == null) {
            return List.of(jobs);
        }
        Map<Caller, List<Job>> groups = new LinkedHashMap<>();
        for (Job job : jobs) {
            Caller caller = callers.get(job.id());
            if (caller == null) {
                job.done().complete(true);
            } else {
                groups.computeIfAbsent(caller, first -> new ArrayList<>())
                        .add(new Job(job.delivery(), job.done(), caller));
            }
        }
        return groups.values();
    }

    public static UUID[] ids(List<Job> jobs) {
        return Columns.uuids(jobs, Job::id);
    }

    public static void complete(List<Job> jobs) {
        jobs.forEach(job -> job.done().complete(true));
    }
}
