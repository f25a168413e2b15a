package dev.onceward.api.endpoints;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.onceward.api.caller.Identity;
import dev.onceward.api.caller.TypeScopes;
import dev.onceward.api.http.Answer;
import dev.onceward.api.http.Exchange;
import dev.onceward.api.http.IdempotencyKey;
import dev.onceward.api.http.Refusal;
import dev.onceward.intake.Intake;
import dev.onceward.intake.records.BatchLoader;
import dev.onceward.intake.records.RecordLoader;
import dev.onceward.runtime.background.Threads;
import dev.onceward.runtime.json.Json;
import dev.onceward.runtime.json.StrictJson;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.Ids;
import dev.onceward.schema.Interventions;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.State;
import dev.onceward.schema.store.InterventionStore;
import dev.onceward.schema.store.InterventionStore.Withdrawal;
import dev.onceward.schema.store.RecordStore;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import org.springframework.util.StringUtils;

/** Everything under {@code /commands}. Another caller's command is answered exactly as one that does not exist. */
public final class StatusEndpoints implements AutoCloseable {
    private static final int PAGE_SIZE = 100;
    // A processor must release what a cancelled command had reserved. The answer waits this long for that.
    private static final Duration TIME_TO_SETTLE = Duration.ofSeconds(2);
    private static final UUID BEFORE_ALL = new UUID(0, 0);

    private final RecordStore store;
    private final InterventionStore interventions;
    private final RecordLoader records;
    private final Intake intake;
    private final Answers answers;

    private final TypeScopes scopes;
    private final MeterRegistry meters;
    // Listing may scan a backlog, and cancelling may wait for a handler, so neither shares a batch with other reads.
    // Four threads leave most of a default pool of ten connections to the rest.
    private final ExecutorService slowStatements =
            new ThreadPoolExecutor(4, 4, 0, SECONDS, new ArrayBlockingQueue<>(1_000), Threads.named("list and cancel"));

    public StatusEndpoints(
            RecordStore store,
            InterventionStore interventions,
            RecordLoader records,
            Intake intake,
            Answers answers,
            TypeScopes scopes,
            MeterRegistry meters) {
        this.scopes = scopes;

        this.meters = meters;
        this.store = store;
        this.interventions = interventions;
        this.records = records;
        this.intake = intake;
        this.answers = answers;
    }

    CompletableFuture<Answer> byId(String id, Exchange exchange, Identity identity) {
        return status(own(id, identity), exchange);
    }

    CompletableFuture<Answer> byKey(Exchange exchange, Identity identity) {
        String type = parameter(exchange, "type");
        scopes.require(identity, type);
        String key = IdempotencyKey.parse(parameter(exchange, "key"));
        return status(
                records.find(new ScopedKey(identity.caller(), type, key))
                        .thenApply(found -> found.orElseThrow(Refusal::commandNotFound)),
                exchange);
    }

    CompletableFuture<Answer> list(Exchange exchange, Identity identity) {
        String wanted = parameter(exchange, "state");
        State state = Arrays.stream(State.values())
                .filter(candidate -> !candidate.isFinal() && candidate.word().equalsIgnoreCase(wanted))
                .findAny()
                .orElseThrow(
                        () -> Refusal.queryInvalid("state must be pending, calling, awaiting_verification or parked."));
        String cursor = exchange.request().getParameter("cursor");
        UUID after = StringUtils.hasLength(cursor)
                ? Ids.parse(cursor).orElseThrow(() -> Refusal.queryInvalid("cursor must be an earlier page's next."))
                : BEFORE_ALL;
        return inTime(slowly(() -> store.list(identity.caller(), state, after, PAGE_SIZE + 1))
                .thenCompose(ids -> page(ids, state, identity)));
    }

    CompletableFuture<Answer> cancel(String id, Exchange exchange, Identity identity) {
        return inTime(own(id, identity)
                .thenCompose(record -> slowly(() -> cancel(record)))
                .thenCompose(taken -> own(id, identity)
                        .thenCompose(record -> intake.await(record, taken ? TIME_TO_SETTLE : Duration.ZERO))
                        .thenApply(record -> taken || isCancelled(record)
                                ? answers.toCancellation(record, exchange)
                                : Answers.about(
                                        record, exchange, Refusal.tooLate().answer()))));
    }

    @Override
    public void close() {
        slowStatements.shutdownNow();
    }

    private boolean cancel(CommandRecord record) {
        Withdrawal result = interventions.tryToCancel(record.id());
        if (result == Withdrawal.ENDED) {
            State.REJECTED.entries(record.key().type(), meters).increment();
        }
        return result != Withdrawal.TOO_LATE;
    }

    private CompletableFuture<CommandRecord> own(String id, Identity identity) {
        return records.find(Ids.parse(id).orElseThrow(Refusal::commandNotFound)).thenApply(found -> {
            CommandRecord own = found.filter(record -> record.key().caller().equals(identity.caller()))
                    .orElseThrow(Refusal::commandNotFound);
            scopes.require(identity, own.key().type());
            return own;
        });
    }

    private CompletableFuture<Answer> status(CompletableFuture<CommandRecord> found, Exchange exchange) {
        return found.thenCompose(record -> intake.await(record, exchange.patience()))
                .thenApply(record -> Answers.afterWaiting(exchange, answers.status(record, exchange)));
    }

    private CompletableFuture<Answer> page(List<UUID> ids, State state, Identity identity) {
        UUID next = ids.size() > PAGE_SIZE ? ids.get(PAGE_SIZE - 1) : null;
        var found = records.findAll(ids.subList(0, Math.min(ids.size(), PAGE_SIZE)));
        return CompletableFuture.allOf(found.toArray(CompletableFuture[]::new))
                .thenApply(all -> answers.page(
                        found.stream()
                                .flatMap(record -> record.join().stream())
                                .filter(record -> record.state() == state
                                        && scopes.allow(identity, record.key().type()))
                                .toList(),
                        next));
    }

    private <T> CompletableFuture<T> slowly(Supplier<T> statement) {
        return CompletableFuture.supplyAsync(statement, slowStatements);
    }

    private static CompletableFuture<Answer> inTime(CompletableFuture<Answer> answer) {
        return answer.orTimeout(BatchLoader.TIME_LIMIT.toMillis(), MILLISECONDS);
    }

    private static boolean isCancelled(CommandRecord record) {
        byte[] problem = record.body();
        return record.state() == State.REJECTED
                && problem != null
                && Json.MAPPER.readTree(problem).path("code").asString().equals(Interventions.CANCELLED_CODE);
    }

    private static String parameter(Exchange exchange, String name) {
        String value;
        try {
            value = exchange.request().getParameter(name);
        } catch (IllegalStateException e) {
            throw Refusal.queryInvalid("The query must be percent-encoded UTF-8.");
        }
        if (value == null || !StrictJson.isStorable(value)) {
            throw Refusal.queryInvalid("The query needs the parameter " + name + ", as valid text.");
        }
        return value;
    }
}
