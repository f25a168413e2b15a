package dev.onceward.engine;

import dev.onceward.schema.database.Database;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.transaction.PlatformTransactionManager;

/** What all lanes share. */
record Workshop(
        Database database,
        Transactions transactions,
        Claims claims,
        Setbacks setbacks,
        CrashWatch crashWatch,
        WakeUpSender wakeUps,
        MeterRegistry meters)
        implements AutoCloseable {

    static Workshop open(Database database, PlatformTransactionManager transactionManager, MeterRegistry meters) {
        var patient = new PatientDatabase(database);
        return new Workshop(
                database,
                new Transactions(transactionManager, database, patient),
                new Claims(database),
                new Setbacks(patient),
                new CrashWatch(patient),
                new WakeUpSender(database),
                meters);
    }

    @Override
    public void close() {
        transactions.close();
        wakeUps.close();
    }
}
