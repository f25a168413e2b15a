package dev.onceward.api.endpoints;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.onceward.api.caller.Identity;
import dev.onceward.api.caller.TypeScopes;
import dev.onceward.api.http.Answer;
import dev.onceward.api.http.Exchange;
import dev.onceward.api.http.KeyHeader;
import dev.onceward.api.http.Refusal;
import dev.onceward.intake.Canceller;
import dev.onceward.intake.Intake;
import dev.onceward.intake.records.BatchLoader;
import dev.onceward.intake.records.RecordLoader;
import dev.onceward.intake.records.SlowStatements;
import dev.onceward.runtime.json.StrictJson;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.Ids;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.State;
import dev.onceward.schema.store.RecordStore;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.springframework.util.StringUtils;

/** Everything under {@code /commands}. Another caller's command is answered exactly as one that does not exist. */
public final class StatusEndpoints {
    private static final int PAGE_SIZE = 100;

    private static final UUID BEFORE_ALL = new UUID(0, 0);

    private final RecordStore store;

    private final RecordLoader records;
    private final SlowStatements slow;
    private final Intake intake;
    private final Canceller canceller;
    private final Answers answers;

    private final TypeScopes scopes;

    public StatusEndpoints(
            RecordStore store,
            RecordLoader records,
            SlowStatements slow,
            Intake intake,
            Canceller canceller,
            Answers answers,
            TypeScopes scopes) {
        this.scopes = scopes;

        this.store = store;

        this.records = records;
        this.slow = slow;
        this.intake = intake;
        this.canceller = canceller;
        this.answers = answers;
    }

    CompletableFuture<Answer> byId(String id, Exchange exchange, Identity identity) {
        return status(own(id, identity), exchange);
    }

    CompletableFuture<Answer> byKey(Exchange exchange, Identity identity) {
        String type = parameter(exchange, "type");
        scopes.require(identity, type);
        String key = KeyHeader.parse(parameter(exchange, "key"));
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
        return inTime(slow.run(() -> store.list(identity.caller(), state, after, PAGE_SIZE + 1))
                .thenCompose(ids -> page(ids, state, identity)));
    }

    CompletableFuture<Answer> cancel(String id, Exchange exchange, Identity identity) {
        return inTime(own(id, identity)
                .thenCompose(canceller::cancel)
                .thenApply(cancellation -> cancellation.isTaken()
                        ? answers.toCancellation(cancellation.record(), exchange.asking())
                        : Answers.about(
                                cancellation.record(),
                                exchange.asking(),
                                Refusal.tooLate().answer())));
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
                .thenApply(
                        record -> Answers.afterWaiting(exchange.asking(), answers.status(record, exchange.asking())));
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

    private static CompletableFuture<Answer> inTime(CompletableFuture<Answer> answer) {
        return answer.orTimeout(BatchLoader.TIME_LIMIT.toMillis(), MILLISECONDS);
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
