package dev.onceward.engine;

import dev.onceward.schema.database.Database;
import dev.onceward.schema.observing.Traces;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Collection;
import java.util.UUID;
import org.springframework.transaction.PlatformTransactionManager;

/** What all lanes share. */
record Workshop(
        Database database,
        PatientDatabase patient,
        HandlerThreads threads,
        Transactions transactions,
        Claims claims,
        Setbacks setbacks,
        CrashWatch crashWatch,
        WakeUpSender wakeUps,
        HandlerContext context,
        CallJournal journal,
        MeterRegistry meters)
        implements AutoCloseable {

    static Workshop open(
            Database database,
            PlatformTransactionManager transactionManager,
            CallJournal journal,
            MeterRegistry meters,
            Traces traces) {
        var patient = new PatientDatabase(database);
        var threads = new HandlerThreads();
        return new Workshop(
                database,
                patient,
                threads,
                new Transactions(transactionManager, threads, database, patient),
                new Claims(database),
                new Setbacks(patient),
                new CrashWatch(patient),
                new WakeUpSender(database),
                new HandlerContext(traces),
                journal,
                meters);
    }

    /** For commands whose ending has just committed. */
    void announceEnded(Collection<UUID> ids) {
        ids.stream().findAny().ifPresent(database.recentCommits()::ended);
        wakeUps.send(ids);
    }

    @Override
    public void close() {
        threads.close();
        wakeUps.close();
    }
}
