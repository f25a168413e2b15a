package dev.onceward.engine;

import dev.onceward.engine.dispatch.Job;
import dev.onceward.engine.dispatch.JobQueue;
import dev.onceward.engine.dispatch.PoisonCommandGuard;
import dev.onceward.engine.dispatch.RetryScheduler;
import dev.onceward.engine.dispatch.TypeExecutor;
import dev.onceward.engine.external.CallJournal;
import dev.onceward.engine.external.CallResultRecorder;
import dev.onceward.engine.external.ExternalCall;
import dev.onceward.engine.external.ExternalExecutor;
import dev.onceward.engine.external.ExternalStep;
import dev.onceward.engine.local.LocalExecutor;
import dev.onceward.engine.transaction.CallerBoundary;
import dev.onceward.engine.transaction.CommandTransaction;
import dev.onceward.engine.transaction.HandlerContext;
import dev.onceward.engine.transaction.HandlerThreads;
import dev.onceward.engine.transaction.Policy;
import dev.onceward.engine.transaction.RetryingDatabase;
import dev.onceward.engine.transaction.TransactionRunner;
import dev.onceward.engine.transaction.TypeMeters;
import dev.onceward.engine.transaction.WakeUpSender;
import dev.onceward.handler.CallerContext;
import dev.onceward.handler.CommandHandler;
import dev.onceward.handler.ExternalHandler;
import dev.onceward.runtime.background.Threads;
import dev.onceward.runtime.json.JsonSchemas;
import dev.onceward.runtime.tracing.Traces;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Joining;
import dev.onceward.schema.store.ClaimStore;
import dev.onceward.schema.store.CrashStore;
import dev.onceward.schema.store.EndingStore;
import dev.onceward.schema.store.EvidenceStore;
import dev.onceward.schema.store.ExternalTypeStore;
import dev.onceward.schema.store.LeaseStore;
import dev.onceward.schema.store.RetryStore;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.PlatformTransactionManager;
import tools.jackson.databind.JsonNode;

/** Wires up the executor of each handler, and owns the threads that they share. */
final class ExecutorFactory implements AutoCloseable {
    private final Database database;
    private final Database besideHandlers;
    private final ClaimStore claims;
    private final CallJournal journal;
    private final MeterRegistry registry;
    private final HandlerContext context;
    private final HandlerThreads threads = new HandlerThreads();
    private final RetryingDatabase retrying;
    private final CallerBoundary boundary;
    private final TransactionRunner runner;
    private final RetryScheduler retries;
    private final PoisonCommandGuard poison;
    private final WakeUpSender wakeUps;

    ExecutorFactory(
            Database database,
            PlatformTransactionManager transactionManager,
            CallJournal journal,
            @Nullable CallerContext callerContext,
            MeterRegistry registry,
            Traces traces) {
        this.database = database;
        besideHandlers = database.joining(Joining.HANDLER);
        // A context may set a role as soon as the transaction begins.
        claims = new ClaimStore(database.joining(callerContext == null ? Joining.OWN : Joining.APPLICATION));
        this.journal = journal;
        this.registry = registry;
        context = new HandlerContext(traces);
        retrying = new RetryingDatabase(database);
        boundary = new CallerBoundary(callerContext, claims, retrying);
        runner = new TransactionRunner(transactionManager, threads, boundary, database, retrying);
        retries = new RetryScheduler(new RetryStore(database), retrying);
        poison = new PoisonCommandGuard(new CrashStore(database), retrying);
        wakeUps = new WakeUpSender(database);
    }

    <P, R> TypeExecutor forHandler(CommandHandler<P, R> handler, Policy policy) {
        var meters = new TypeMeters(handler.type().name(), registry);
        var transaction = new CommandTransaction<>(
                handler.type(),
                policy.timeLimit(),
                meters,
                runner,
                claims,
                new EndingStore(besideHandlers, wakeUps::sendAfterCommit));
        return handler instanceof ExternalHandler<P, ?, R> external
                ? forExternal(external, policy, meters, transaction)
                : new LocalExecutor<>(
                        handler, policy, meters, transaction, context, boundary, retries, poison, wakeUps);
    }

    /** The queue for deliveries whose type has no handler here. */
    JobQueue forUnknownTypes(Set<String> known) {
        return new JobQueue("unknown types", 1, 1_000, jobs -> {
            retries.leaveUnknownTypes(Job.ids(jobs), known);
            Job.complete(jobs);
        });
    }

    boolean areThreadsLive() {
        return threads.isLive();
    }

    @Override
    public void close() {
        threads.close();
        wakeUps.close();
    }

    private <P, A, R> TypeExecutor forExternal(
            ExternalHandler<P, A, R> handler, Policy policy, TypeMeters meters, CommandTransaction<P> transaction) {
        register(handler);
        var leases = new LeaseStore(besideHandlers);
        var results = new CallResultRecorder(leases, new EvidenceStore(database), retrying, policy, meters);
        return new ExternalExecutor<>(
                policy,
                meters,
                new ExternalStep<>(handler, policy, meters, transaction, context, boundary, leases, results, retries),
                new ExternalCall<>(handler, policy, meters, threads, context, boundary, journal, results),
                retries,
                poison);
    }

    // In the background: a processor that does not migrate may start while its database is down.
    private void register(ExternalHandler<?, ?, ?> handler) {
        String type = handler.type().name();
        JsonNode answerSchema = JsonSchemas.ofInput(handler.provider().answer(), "#");
        Threads.named(type)
                .newThread(() -> retrying.untilDone(() -> new ExternalTypeStore(database).register(type, answerSchema)))
                .start();
    }
}
