package dev.onceward.engine;

import dev.onceward.schema.State;
import dev.onceward.schema.database.Rows;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds and parks a command that kills its process. Only inherited deliveries pay for this. Their run is announced in
 * the database first; one whose announcement is still there from an earlier process is a suspect, and runs with the
 * whole engine to itself, so that the next crash can be nobody else's.
 */
final class CrashWatch {
    private static final Logger log = LoggerFactory.getLogger(CrashWatch.class);

    private static final String ANNOUNCE = """
            with due as (
              select id, crashes from onceward.unfinished
              where id = any(?) and run_at <= now()
              order by id
              for update skip locked
            ), announced as (
              update onceward.unfinished set crashes = 1 where id = any(array(select id from due where crashes = 0))
            )
            select id from due where crashes > 0
            """;

    // The first of its crashes happened in company, so it does not count towards the limit.
    private static final String PARK_IF_GUILTY = """
            update onceward.unfinished
            set state = case when state = 'pending' then 'parked' else 'awaiting_verification' end,
                attempts = attempts + crashes, crashes = 0, run_at = null, publish_at = null,
                last_error = 'The process ended each time that it ran this command'
            where id = (select id from onceward.unfinished where id = ? and crashes > ? for update skip locked)
            returning id
            """;

    private static final String ANNOUNCE_ALONE = """
            update onceward.unfinished set crashes = crashes + 1
            where id = (select id from onceward.unfinished where id = ? and run_at <= now() for update skip locked)
            returning id
            """;

    private final PatientDatabase database;
    private final ReadWriteLock floor = new ReentrantReadWriteLock(true);

    CrashWatch(PatientDatabase database) {
        this.database = database;
    }

    /** Hands all of the jobs to the work: the unsuspected together, then each suspect alone. */
    void run(List<Job> jobs, Policy policy, TypeMeters meters, Consumer<List<Job>> work) {
        Set<UUID> suspects;
        floor.readLock().lock();
        try {
            suspects = announce(jobs);
            List<Job> trusted =
                    jobs.stream().filter(job -> !suspects.contains(job.id())).toList();
            if (!trusted.isEmpty()) {
                work.accept(trusted);
            }
        } finally {
            floor.readLock().unlock();
        }
        jobs.stream().filter(job -> suspects.contains(job.id())).forEach(job -> runAlone(job, policy, meters, work));
    }

    private Set<UUID> announce(List<Job> jobs) {
        List<Job> inherited =
                jobs.stream().filter(job -> job.delivery().inherited()).toList();
        return inherited.isEmpty()
                ? Set.of()
                : Set.copyOf(database.query(ANNOUNCE, Rows::id, (Object) Job.ids(inherited)));
    }

    private void runAlone(Job suspect, Policy policy, TypeMeters meters, Consumer<List<Job>> work) {
        floor.writeLock().lock();
        try {
            if (database.query(PARK_IF_GUILTY, Rows::id, suspect.id(), policy.crashes())
                    .isEmpty()) {
                database.query(ANNOUNCE_ALONE, Rows::id, suspect.id());
                work.accept(List.of(suspect));
            } else {
                log.error("Command {} is parked: the process ended each time that it ran", suspect.id());
                meters.entered(State.PARKED);
                Job.complete(List.of(suspect));
            }
        } finally {
            floor.writeLock().unlock();
        }
    }
}
