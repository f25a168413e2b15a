package dev.onceward.intake.config;

import dev.onceward.intake.Canceller;
import dev.onceward.intake.Intake;
import dev.onceward.intake.code.IntakeCommands;
import dev.onceward.intake.records.DatabaseRecords;
import dev.onceward.intake.records.RecordLoader;
import dev.onceward.intake.records.RecordSource;
import dev.onceward.intake.records.SlowStatements;
import dev.onceward.intake.records.TenantQuota;
import dev.onceward.intake.records.TransactionalRecords;
import dev.onceward.intake.records.Waiters;
import dev.onceward.intake.validation.PayloadValidator;
import dev.onceward.runtime.http.HeapBudget;
import dev.onceward.runtime.tracing.Traces;
import dev.onceward.schema.Dispatcher;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.BacklogStore;
import dev.onceward.schema.store.InterventionStore;
import dev.onceward.schema.store.RecordStore;
import dev.onceward.schema.store.SubmissionStore;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;

/** The intake, and {@code Commands} in front of it. What queries the database in the background is lazy, as a processor may never submit. */
@AutoConfiguration
@EnableConfigurationProperties(LimitSettings.class)
public class IntakeAutoConfiguration {
    @Bean
    RecordLoader oncewardRecordLoader(Database database) {
        return new RecordLoader(new RecordStore(database));
    }

    @Bean
    Waiters oncewardWaiters(
            RecordLoader records, Database database, LimitSettings limits, ObjectProvider<MeterRegistry> meters) {
        return new Waiters(
                records, database.dataSource(), limits.maxWaiters(), meters.getIfAvailable(SimpleMeterRegistry::new));
    }

    @Bean
    @Lazy
    TenantQuota oncewardTenantQuota(Database database, LimitSettings limits) {
        return new TenantQuota(
                new BacklogStore(database),
                new BacklogStore.Usage(limits.backlog(), limits.backlogSize().toBytes()));
    }

    @Bean
    @Lazy
    DatabaseRecords oncewardDatabaseRecords(
            Database database, RecordLoader loader, TenantQuota quota, Waiters waiters, Dispatcher dispatcher) {
        return new DatabaseRecords(
                new SubmissionStore(database), loader, quota, waiters, dispatcher, HeapBudget.bodyBytes());
    }

    @Bean
    @Lazy
    TransactionalRecords oncewardTransactionalRecords(Database database, TenantQuota quota, Dispatcher dispatcher) {
        return new TransactionalRecords(database, quota, dispatcher);
    }

    @Bean
    @Lazy
    Intake oncewardIntake(
            AutowireCapableBeanFactory beans, RecordSource records, ObjectProvider<MeterRegistry> meters) {
        return new Intake(new PayloadValidator(beans), records, meters.getIfAvailable(SimpleMeterRegistry::new));
    }

    @Bean
    SlowStatements oncewardSlowStatements() {
        return new SlowStatements();
    }

    @Bean
    @Lazy
    Canceller oncewardCanceller(
            Database database,
            SlowStatements slow,
            RecordLoader loader,
            RecordSource records,
            ObjectProvider<MeterRegistry> meters) {
        return new Canceller(
                new InterventionStore(database),
                slow,
                loader,
                records,
                meters.getIfAvailable(SimpleMeterRegistry::new));
    }

    @Bean
    @Lazy
    IntakeCommands oncewardCommands(
            Intake intake, Canceller canceller, RecordLoader loader, TransactionalRecords transactions, Traces traces) {
        return new IntakeCommands(intake, canceller, loader, transactions, traces);
    }
}
