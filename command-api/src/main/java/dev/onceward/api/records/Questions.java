package dev.onceward.api.records;

import dev.onceward.api.http.HeapBudget;
import dev.onceward.api.http.Refusal;
import dev.onceward.schema.background.Batcher;
import dev.onceward.schema.background.Batcher.Limit;
import dev.onceward.schema.background.OutageLog;
import dev.onceward.schema.failures.Failures;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

/** Requests that wait for the database, and go to it in batches. Each is answered or failed within a time limit. */
public final class Questions<Q, A> implements AutoCloseable {
    /** Leaves a second of the five within which a caller hears of an outage. */
    public static final Duration TIME_LIMIT = Duration.ofSeconds(4);

    private static final Limit BATCH = new Limit(500, 1024 * 1024);
    private static final Limit QUEUE = new Limit(50_000, HeapBudget.bodyBytes());

    /** One request in a batch. */
    public record Asked<Q, A>(Q question, CompletableFuture<A> answer) {}

    private final Consumer<List<Asked<Q, A>>> statement;
    private final Batcher<Asked<Q, A>> batcher;
    private final OutageLog outages;
    private final Deadlines deadlines;

    /** The statement answers every question of a batch, or throws. */
    public Questions(String name, ToIntFunction<Q> bytes, Consumer<List<Asked<Q, A>>> statement) {
        outages = new OutageLog(name);
        deadlines = new Deadlines(name, TIME_LIMIT);
        this.statement = statement;
        batcher = Batcher.forBursts(name, BATCH, QUEUE, asked -> bytes.applyAsInt(asked.question()), this::answer);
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
            asked.forEach(one -> one.answer().completeExceptionally(Refusal.busy()));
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
            if (batch.size() == 1 || Failures.isOutage(e)) {
                batch.forEach(asked -> asked.answer().completeExceptionally(e));
            } else {
                batch.forEach(asked -> answer(List.of(asked)));
            }
        }
    }
}
