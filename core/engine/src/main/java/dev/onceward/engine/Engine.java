package dev.onceward.engine;

import static java.util.Objects.requireNonNull;

import dev.onceward.engine.dispatch.Delivery;
import dev.onceward.engine.dispatch.Job;
import dev.onceward.engine.dispatch.JobQueue;
import dev.onceward.engine.dispatch.TypeExecutor;
import dev.onceward.engine.external.CallJournal;
import dev.onceward.handler.CallerContext;
import dev.onceward.handler.CommandHandler;
import dev.onceward.runtime.json.StorableClasses;
import dev.onceward.runtime.tracing.Traces;
import dev.onceward.schema.database.Database;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.PlatformTransactionManager;

/** Takes deliveries, any number of times and in any order, and gives each command one outcome. */
public final class Engine implements AutoCloseable {
    private final ExecutorFactory factory;
    private final Map<String, TypeExecutor> executors = new HashMap<>();
    private final JobQueue unknownTypes;

    public Engine(
            List<CommandHandler<?, ?>> handlers,
            HandlerSettings settings,
            Database database,
            PlatformTransactionManager transactionManager,
            CallJournal journal,
            @Nullable CallerContext callerContext,
            MeterRegistry meters,
            Traces traces) {
        settings.requireOnly(typeNames(handlers));
        handlers.forEach(StorableClasses::requireFor);
        factory = new ExecutorFactory(database, transactionManager, journal, callerContext, meters, traces);
        for (CommandHandler<?, ?> handler : handlers) {
            String type = handler.type().name();
            executors.put(type, factory.forHandler(handler, settings.policyFor(type)));
        }
        unknownTypes = factory.forUnknownTypes(executors.keySet());
    }

    /**
     * Queues the deliveries and returns at once. The caller bounds how many are open.
     *
     * @return for each, a future that completes once it has a committed outcome, has its next try on its record, or
     *     needed nothing. That waits out an outage of the database
     */
    public List<CompletableFuture<Boolean>> deliver(List<Delivery> deliveries) {
        List<Job> jobs = deliveries.stream().map(Job::new).toList();
        jobs.stream()
                .collect(Collectors.groupingBy(job -> job.delivery().type()))
                .forEach((type, ofType) -> {
                    TypeExecutor executor = executors.get(type);
                    if (executor == null) {
                        unknownTypes.add(ofType);
                    } else {
                        executor.add(ofType);
                    }
                });
        return jobs.stream().map(Job::done).toList();
    }

    /** Runs the deliveries on the caller's thread, external calls included, and returns when nothing is left to do. */
    public void runHere(List<Delivery> deliveries) {
        deliveries.stream()
                .map(Job::new)
                .collect(Collectors.groupingBy(job -> job.delivery().type()))
                .forEach((type, jobs) -> {
                    requireNonNull(executors.get(type), type).runHere(jobs);
                    jobs.forEach(job -> job.done().join());
                });
    }

    /** False once so many handlers have ignored their interrupt that only a restart frees their threads. */
    public boolean isLive() {
        return factory.areThreadsLive();
    }

    @Override
    public void close() {
        executors.values().forEach(TypeExecutor::stopStarting);
        executors.values().forEach(TypeExecutor::close);
        unknownTypes.close();
        factory.close();
    }

    private static Set<String> typeNames(List<CommandHandler<?, ?>> handlers) {
        Map<String, CommandHandler<?, ?>> byType = new HashMap<>();
        for (CommandHandler<?, ?> handler : handlers) {
            CommandHandler<?, ?> rival = byType.put(handler.type().name(), handler);
            if (rival != null) {
                throw new IllegalStateException("Both %s and %s handle %s. Remove one, or rename its type."
                        .formatted(
                                rival.getClass().getName(),
                                handler.getClass().getName(),
                                handler.type().name()));
            }
        }
        return byType.keySet();
    }
}
