package dev.onceward.engine;

import dev.onceward.schema.State;
import dev.onceward.schema.database.Rows;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds and parks a command that kills its process. Only inherited deliveries pay for this. Their run is announced in
 * the database first; one whose announcement is still there from an earlier process is a suspect. Only one
 * suspect runs at a time, so the next crash points at it. All other commands go on beside it.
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
    private final Lock oneSuspect = new ReentrantLock(true);

    CrashWatch(PatientDatabase database) {
        this.database = database;
    }

    /** Returns the jobs that may run now, and puts the others in the queue of suspects. */
    List<Job> withoutSuspects(List<Job> jobs, JobQueue suspects) {
        Set<UUID> suspected = announce(jobs);
        if (suspected.isEmpty()) {
            return jobs;
        }
        suspects.add(jobs.stream().filter(job -> suspected.contains(job.id())).toList());
        return jobs.stream().filter(job -> !suspected.contains(job.id())).toList();
    }

    private Set<UUID> announce(List<Job> jobs) {
        List<Job> inherited =
                jobs.stream().filter(job -> job.delivery().inherited()).toList();
        return inherited.isEmpty()
                ? Set.of()
                : Set.copyOf(database.query(ANNOUNCE, Rows::id, (Object) Job.ids(inherited)));
    }

    /** Runs the work, unless the suspect has had its last chance. */
    void runSuspect(Job suspect, Policy policy, TypeMeters meters, Runnable work) {
        oneSuspect.lock();
        try {
            if (database.query(PARK_IF_GUILTY, Rows::id, suspect.id(), policy.crashes())
                    .isEmpty()) {
                database.query(ANNOUNCE_ALONE, Rows::id, suspect.id());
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
