package dev.onceward.engine;

import dev.onceward.schema.database.Database;
import dev.onceward.schema.observing.Traces;
import io.micrometer.core.instrument.MeterRegistry;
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
        MeterRegistry meters)
        implements AutoCloseable {

    static Workshop open(
            Database database, PlatformTransactionManager transactionManager, MeterRegistry meters, Traces traces) {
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
                meters);
    }

    @Override
    public void close() {
        threads.close();
        wakeUps.close();
    }
}
