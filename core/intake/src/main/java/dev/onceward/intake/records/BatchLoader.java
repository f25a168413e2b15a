package dev.onceward.intake.records;

import dev.onceward.runtime.background.Batcher;
import dev.onceward.runtime.background.Batcher.Limit;
import dev.onceward.runtime.background.OutageLog;
import dev.onceward.runtime.failures.Failures;
import dev.onceward.schema.database.SqlFailures;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

/** Requests that wait for the database, and go to it in batches. Each is answered or failed within a time limit. */
public final class BatchLoader<Q, A> implements AutoCloseable {
    /** Leaves a second of the five within which a caller hears of an outage. */
    public static final Duration TIME_LIMIT = Duration.ofSeconds(4);

    // Larger ones would save nothing more, and keep their first request waiting.
    private static final Limit BATCH = new Limit(500, 1024 * 1024);
    // More than an API holds open, so that its own limits are the ones that count.
    private static final int MAX_QUEUED = 50_000;

    /** One request in a batch. */
    public record Asked<Q, A>(Q question, CompletableFuture<A> answer) {}

    private final Consumer<List<Asked<Q, A>>> statement;
    private final Batcher<Asked<Q, A>> batcher;
    private final OutageLog outages;
    private final Deadlines deadlines;

    /** The statement answers every question of a batch, or throws. */
    public BatchLoader(
            String name, long maxQueuedBytes, ToIntFunction<Q> bytes, Consumer<List<Asked<Q, A>>> statement) {
        outages = new OutageLog(name);
        deadlines = new Deadlines(name, TIME_LIMIT);
        this.statement = statement;
        batcher = Batcher.forBursts(
                name,
                BATCH,
                new Limit(MAX_QUEUED, maxQueuedBytes),
                asked -> bytes.applyAsInt(asked.question()),
                this::answer);
    }

    public CompletableFuture<A> ask(Q question) {
        return askAll(List.of(question)).get(0);
    }

    /** These go into one batch if they fit. */
    public List<CompletableFuture<A>> askAll(List<Q> questions) {
        List<Asked<Q, A>> asked = questions.stream()
                .map(question -> new Asked<Q, A>(question, deadlines.watch(new CompletableFuture<>())))
                .toList();
        if (!batcher.offer(asked)) {
            asked.forEach(
                    one -> one.answer().completeExceptionally(new RejectedExecutionException("The queue is full")));
        }
        return asked.stream().map(Asked::answer).toList();
    }

    @Override
    public void close() {
        batcher.close();
        deadlines.close();
    }

    private void answer(List<Asked<Q, A>> queued) {
        List<Asked<Q, A>> batch =
                queued.stream().filter(asked -> !asked.answer().isDone()).toList();
        if (batch.isEmpty()) {
            return;
        }
        try {
            statement.accept(batch);
            outages.worked();

        } catch (RuntimeException e) {
            outages.failed(Failures.forLog(e));
            if (batch.size() == 1 || SqlFailures.isOutage(e)) {
                batch.forEach(asked -> asked.answer().completeExceptionally(e));
            } else {
                batch.forEach(asked -> answer(List.of(asked)));
            }
        }
    }
}
