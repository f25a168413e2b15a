package dev.onceward.dev.chaos;

import dev.onceward.dev.faults.Standby;
import dev.onceward.embedded.Patience;
import dev.onceward.schema.Interventions.Signature;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import dev.onceward.schema.store.InterventionStore;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** Replaces the rig's PostgreSQL with a real standby that has stopped receiving, while the services run. */
record Failover(Rig rig) {
    // Longer than a handler's time limit of 10 s, so that the limit expires while a commit waits for the standby.
    private static final Duration SYNCHRONOUS_STALL = Duration.ofSeconds(12);
    private static final Duration RECOVERY_TIME = Duration.ofMinutes(2);
    private static final Signature OPERATOR = new Signature("chaos", "Set aside after a failover");

    private static final String END_SESSIONS = """
            select count(pg_terminate_backend(pid, 5000)) from pg_stat_activity
            where backend_type = 'client backend' and pid <> pg_backend_pid()
            """;
    private static final String SET_ASIDE = """
            select id from onceward.unfinished
            where last_error like 'Restored from the topic%' or last_error like 'The database lost commits%'
            """;
    private static final String IS_CHECKED =
            "select count(*) from onceward.incarnation where started_at = pg_postmaster_start_time()";

    /** The audit tolerates no loss here: the primary acknowledges only commits that the standby has. */
    void synchronous(Standby standby, Runnable letLoadIn) {
        standby.makeSynchronous();
        letLoadIn.run();
        standby.stall();
        Patience.pause(SYNCHRONOUS_STALL);
        rig.databaseProxy.refuse();
        long alarms = promote(standby);
        rig.lossesAreNoticed.check(alarms == 0, () -> "a failover that lost nothing raised the alarm");
    }

    void asynchronous(Standby standby, Runnable letLoadIn, Duration lag) {
        letLoadIn.run();
        standby.stall();
        Patience.pause(lag);
        rig.databaseProxy.refuse();
        rig.database().count(END_SESSIONS);
        LostCommits lost = LostCommits.between(rig.database(), standby.server().address());
        rig.excuses.add(lost);
        long alarms = promote(standby);
        rig.onTopic(lost::lookForMessages);
        if (lost.restorable() > 0) {
            rig.lossesAreNoticed.check(alarms == 1, () -> lost.restorable() + " records were lost with no alarm");
        }
        retryWhatWasSetAside();
    }

    /** Returns how many losses the services have noted since, once they have checked the new primary. */
    private long promote(Standby standby) {
        long before = rig.database().count("select count(*) from onceward.losses");
        rig.switchTo(standby.promote());
        Patience.until("the services to check the new primary", RECOVERY_TIME, () -> {
            rig.restartWhatHasEnded();
            return rig.database().count(IS_CHECKED) > 0;
        });
        return rig.database().count("select count(*) from onceward.losses") - before;
    }

    // Retries without checking the provider, as a careless operator would. The engine must still prevent duplicates.
    private void retryWhatWasSetAside() {
        var database = new Database(rig.database().dataSource());
        List<UUID> ids = database.query(SET_ASIDE, Rows::id);
        rig.excuses.setAside(ids);
        database.runInTransaction(RECOVERY_TIME, () -> {
            var operator = new InterventionStore(database);
            ids.forEach(id -> operator.retry(id, OPERATOR));
        });
    }
}
