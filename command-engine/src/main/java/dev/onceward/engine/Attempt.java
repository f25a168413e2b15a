package dev.onceward.engine;

import static java.util.Objects.requireNonNull;

import dev.onceward.handler.BatchHandler;
import dev.onceward.handler.Command;
import dev.onceward.handler.CommandHandler;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Outcome;
import dev.onceward.schema.Ending;
import dev.onceward.schema.State;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** One transaction: claim the commands, run their handler, store the outcomes, commit. */
final class Attempt<P, R> {

    /** @param endedAt absent unless the endings were stored */
    private record Result<P>(
            Claimed<P> claimed,
            Map<UUID, Ending> endings,
            @Nullable Instant endedAt) {
        boolean wasRolledBack() {
            return endedAt == null && !endings.isEmpty();
        }
    }

    private final CommandHandler<P, R> handler;
    private final Policy policy;
    private final Workshop workshop;
    private final TypeMeters meters;

    Attempt(CommandHandler<P, R> handler, Policy policy, Workshop workshop, TypeMeters meters) {
        this.handler = handler;
        this.policy = policy;
        this.workshop = workshop;
        this.meters = meters;
    }

    void run(UUID[] ids) throws TransactionFailure {
        Result<P> first = transact(ids, this::decide, true);
        // A rollback, not a savepoint, undoes a rejected command's writes: it also drops its entities and its hooks.
        Result<P> result =
                first.wasRolledBack() ? transact(ids, claimed -> decideAgain(claimed, first.endings()), false) : first;
        workshop.announceEnded(result.endings().keySet());
        meters.attempted(ids.length, result.claimed().size());
        for (Command<P> command : result.claimed().commands()) {
            meters.ended(command, requireNonNull(result.endings().get(command.id())), requireNonNull(result.endedAt()));
        }
        workshop.setbacks().recordUnreadable(result.claimed());
    }

    private Result<P> transact(UUID[] ids, Function<Claimed<P>, Map<UUID, Ending>> decision, boolean undoRejection)
            throws TransactionFailure {
        return workshop.transactions().run(policy.timeLimit(), meters, transaction -> {
            Claimed<P> claimed = workshop.claims().claim(ids, handler.type(), transaction);
            if (claimed.commands().isEmpty()) {
                return new Result<>(claimed, Map.of(), null);
            }
            transaction.handlerStarts();
            Map<UUID, Ending> endings = decision.apply(claimed);
            if (undoRejection && endings.values().stream().anyMatch(Ending::isRejection)) {
                transaction.rollBackAtEnd();
                return new Result<>(claimed, endings, null);
            }
            return new Result<>(claimed, endings, workshop.claims().end(claimed.commands(), State.PENDING, endings));
        });
    }

    // A rejection may rest on what the others in its batch did. So it stands only if they all succeed again.
    private Map<UUID, Ending> decideAgain(Claimed<P> claimed, Map<UUID, Ending> first) {
        Map<UUID, Ending> endings = new HashMap<>(first);
        endings.values().removeIf(ending -> !ending.isRejection());
        Map<UUID, Ending> others = decide(claimed.without(endings.keySet()));
        endings.putAll(others);
        Assert.state(
                claimed.commands().size() == first.size()
                        && endings.keySet().equals(first.keySet())
                        && others.values().stream().noneMatch(Ending::isRejection),
                "Without its rejected commands the batch came out differently");
        return endings;
    }

    private Map<UUID, Ending> decide(Claimed<P> claimed) {
        List<Command<P>> commands = claimed.commands();
        if (commands.isEmpty()) {
            return Map.of();
        }
        Map<UUID, Outcome<R>> outcomes = workshop.context()
                .run(
                        "handle",
                        handler.type(),
                        claimed,
                        () -> handler instanceof BatchHandler<P, R> batch
                                ? batch.handle(commands)
                                : Collections.singletonMap(
                                        commands.get(0).id(), ((Handler<P, R>) handler).handle(commands.get(0))));
        Map<UUID, Ending> endings = new HashMap<>();
        for (Command<P> command : commands) {
            Outcome<R> outcome = requireNonNull(outcomes.get(command.id()), "The handler returned no outcome");
            endings.put(command.id(), Ending.of(outcome));
        }
        return endings;
    }
}
