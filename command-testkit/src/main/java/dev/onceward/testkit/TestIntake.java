package dev.onceward.testkit;

import dev.onceward.intake.Intake;
import dev.onceward.intake.records.DatabaseRecords;
import dev.onceward.intake.records.RecordLoader;
import dev.onceward.intake.records.TenantQuota;
import dev.onceward.intake.records.Waiters;
import dev.onceward.intake.validation.InvalidPayloadException;
import dev.onceward.intake.validation.PayloadValidator;
import dev.onceward.runtime.json.Json;
import dev.onceward.runtime.tracing.TraceHeaders;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.BacklogStore;
import dev.onceward.schema.store.RecordStore;
import dev.onceward.schema.store.SubmissionStore;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import jakarta.validation.ConstraintViolationException;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;
import org.springframework.util.Assert;

/** The real intake, with nothing to dispatch to: a test delivers by hand. */
final class TestIntake implements AutoCloseable {
    private final RecordLoader loader;
    private final TenantQuota quota;
    private final DatabaseRecords records;
    private final Intake intake;

    TestIntake(Database database, AutowireCapableBeanFactory beans) {
        loader = new RecordLoader(new RecordStore(database));
        quota = new TenantQuota(new BacklogStore(database), new BacklogStore.Usage(Long.MAX_VALUE, Long.MAX_VALUE));
        var waiters = new Waiters(loader, database.dataSource(), 1, new SimpleMeterRegistry());
        records = new DatabaseRecords(
                new SubmissionStore(database), loader, quota, waiters, messages -> {}, Long.MAX_VALUE);
        intake = new Intake(new PayloadValidator(beans), loader, records);
    }

    /** Returns the id of the command under the key. */
    <P> UUID submit(ScopedKey key, Class<P> payloadClass, P payload) {
        Intake.Receipt receipt;
        try {
            receipt = intake.submit(
                            new Intake.Request(key, payloadClass, Json.write(payload), TraceHeaders.NONE, false))
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof InvalidPayloadException invalid) {
                throw violationsOf(invalid.inspection());
            }
            throw e;
        }
        Assert.isTrue(
                receipt.match() != Intake.Match.KEY_REUSED, "The key " + key.key() + " was used with another payload");
        return receipt.record().id();
    }

    @Override
    public void close() {
        records.close();
        quota.close();
        loader.close();
    }

    private static ConstraintViolationException violationsOf(PayloadValidator.Inspection<?> inspection) {
        return inspection.violations().isEmpty()
                ? new ConstraintViolationException(inspection.errors().toString(), Set.of())
                : new ConstraintViolationException(inspection.violations());
    }
}
