package dev.onceward.engine.dispatch;

import dev.onceward.engine.transaction.Policy;
import dev.onceward.engine.transaction.RetryingDatabase;
import dev.onceward.engine.transaction.TypeMeters;
import dev.onceward.schema.State;
import dev.onceward.schema.store.CrashStore;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds and parks a command that kills its process. Only deliveries that another process may have been running pay for
 * this: they are marked in the database before they run. A command that was marked already is a suspect. Suspects run
 * one at a time, so the next crash points at one of them, and all other commands go on beside it.
 */
public final class PoisonCommandGuard {
    private static final Logger log = LoggerFactory.getLogger(PoisonCommandGuard.class);

    private final CrashStore store;
    private final RetryingDatabase database;
    private final Lock oneSuspect = new ReentrantLock(true);

    public PoisonCommandGuard(CrashStore store, RetryingDatabase database) {
        this.store = store;
        this.database = database;
    }

    /** Returns the jobs that may run now, and puts the others in the queue of suspects. */
    public List<Job> withoutSuspects(List<Job> jobs, JobQueue suspects) {
        Set<UUID> suspected = mark(jobs);
        if (suspected.isEmpty()) {
            return jobs;
        }
        suspects.add(jobs.stream().filter(job -> suspected.contains(job.id())).toList());
        return jobs.stream().filter(job -> !suspected.contains(job.id())).toList();
    }

    private Set<UUID> mark(List<Job> jobs) {
        List<Job> inherited =
                jobs.stream().filter(job -> job.delivery().inherited()).toList();
        return inherited.isEmpty() ? Set.of() : Set.copyOf(database.untilDone(() -> store.mark(Job.ids(inherited))));
    }

    /** Runs the work, unless the suspect has had its last chance. */
    public void runSuspect(Job suspect, Policy policy, TypeMeters meters, Runnable work) {
        oneSuspect.lock();
        try {
            if (!database.untilDone(() -> store.parkIfGuilty(suspect.id(), policy.crashes()))) {
                database.untilDone(() -> store.markAgain(suspect.id()));
                work.run();
            } else {
                log.error("Command {} is parked: the process ended each time that it ran", suspect.id());
                meters.entered(State.PARKED);
                Job.complete(List.of(suspect));
            }
        } finally {
            oneSuspect.unlock();
        }
    }
}
