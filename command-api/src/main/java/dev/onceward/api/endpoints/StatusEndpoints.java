package dev.onceward.api.endpoints;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.onceward.api.caller.Identity;
import dev.onceward.api.caller.TypeScopes;
import dev.onceward.api.http.Answer;
import dev.onceward.api.http.Exchange;
import dev.onceward.api.http.IdempotencyKey;
import dev.onceward.api.http.Refusal;
import dev.onceward.api.records.CommandRecord;
import dev.onceward.api.records.Questions;
import dev.onceward.api.records.Records;
import dev.onceward.api.shield.Shield;
import dev.onceward.api.waiting.Waiters;
import dev.onceward.handler.Caller;
import dev.onceward.schema.Ids;
import dev.onceward.schema.Interventions;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.State;
import dev.onceward.schema.background.Threads;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import dev.onceward.schema.json.Json;
import dev.onceward.schema.json.StrictJson;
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

    private static final String LIST = """
            select id from onceward.unfinished
            where tenant = ? and subject = ? and state = ? and id > ? %s
            order by id
            limit ?
            """;
    private static final String LIST_PENDING = LIST.formatted("");
    // Repeating the index's condition lets a plan that is made for any state use it.
    private static final String LIST_IN_TROUBLE = LIST.formatted("and state <> 'pending'");

    private final Database database;
    private final Interventions interventions;
    private final Records records;
    private final Waiters waiters;
    private final Answers answers;
    private final Shield shield;
    private final TypeScopes scopes;
    private final MeterRegistry meters;
    // Listing may scan a backlog, and cancelling may wait for a handler. Neither may do so in a shared batch.
    private final ExecutorService slowStatements =
            new ThreadPoolExecutor(4, 4, 0, SECONDS, new ArrayBlockingQueue<>(1_000), Threads.named("list and cancel"));

    public StatusEndpoints(
            Database database,
            Records records,
            Waiters waiters,
            Answers answers,
            Shield shield,
            TypeScopes scopes,
            MeterRegistry meters) {
        this.scopes = scopes;
        this.shield = shield;
        this.meters = meters;
        this.database = database;
        interventions = new Interventions(database);
        this.records = records;
        this.waiters = waiters;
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
        Caller caller = identity.caller();
        String sql = state == State.PENDING ? LIST_PENDING : LIST_IN_TROUBLE;
        return inTime(slowly(() -> database.query(
                        sql, Rows::id, caller.tenant(), caller.subject(), state.word(), after, PAGE_SIZE + 1))
                .thenCompose(ids -> page(ids, state, identity)));
    }

    CompletableFuture<Answer> cancel(String id, Exchange exchange, Identity identity) {
        return inTime(own(id, identity)
                .thenCompose(record -> slowly(() -> cancel(record)))
                .thenCompose(taken -> own(id, identity)
                        .thenCompose(record -> waiters.await(record, taken ? TIME_TO_SETTLE : Duration.ZERO))
                        .thenCompose(shield::beforeTelling)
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
        return interventions.cancel(
                record.id(),
                () -> State.REJECTED.entries(record.key().type(), meters).increment());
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
        return found.thenCompose(record -> waiters.await(record, exchange.patience()))
                .thenCompose(shield::beforeTelling)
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
        return answer.orTimeout(Questions.TIME_LIMIT.toMillis(), MILLISECONDS);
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
