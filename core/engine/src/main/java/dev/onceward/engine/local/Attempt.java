package dev.onceward.engine.local;

import static java.util.Objects.requireNonNull;

import dev.onceward.engine.transaction.Claimed;
import dev.onceward.engine.transaction.CommandTransaction;
import dev.onceward.engine.transaction.CommandTransaction.Next;
import dev.onceward.engine.transaction.HandlerContext;
import dev.onceward.handler.BatchHandler;
import dev.onceward.handler.Command;
import dev.onceward.handler.CommandHandler;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Outcome;
import dev.onceward.schema.Ending;
import dev.onceward.schema.State;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.util.Assert;

/** Runs a handler on claimed commands. What it wrote for a command that it rejects is undone. */
final class Attempt<P, R> implements CommandTransaction.Work<P> {
    private final CommandHandler<P, R> handler;
    private final HandlerContext context;

    Attempt(CommandHandler<P, R> handler, HandlerContext context) {
        this.handler = handler;
        this.context = context;
    }

    @Override
    public Next decide(Claimed<P> claimed, Map<UUID, Ending> undone) {
        if (!undone.isEmpty()) {
            return Next.end(handleWithoutRejected(claimed, undone), State.PENDING);
        }
        Map<UUID, Ending> endings = handle(claimed);
        return endings.values().stream().anyMatch(Ending::isRejection)
                ? Next.undoAndRepeat(endings)
                : Next.end(endings, State.PENDING);
    }

    // A rejection may rest on what the others in its batch wrote. So one stands only if all others succeed again. Of
    // several, each may rest on the undone writes of another, so none stands, and they are left to run alone.
    private Map<UUID, Ending> handleWithoutRejected(Claimed<P> claimed, Map<UUID, Ending> first) {
        Map<UUID, Ending> rejected = new HashMap<>(first);
        rejected.values().removeIf(ending -> !ending.isRejection());
        Map<UUID, Ending> endings = new HashMap<>(handle(claimed.without(rejected.keySet())));
        Assert.state(
                claimed.commands().size() == first.size()
                        && claimed.commands().stream().allMatch(command -> first.containsKey(command.id()))
                        && endings.values().stream().noneMatch(Ending::isRejection),
                "Without its rejected commands the batch came out differently");
        if (rejected.size() == 1) {
            endings.putAll(rejected);
        }
        return endings;
    }

    private Map<UUID, Ending> handle(Claimed<P> claimed) {
        List<Command<P>> commands = claimed.commands();
        if (commands.isEmpty()) {
            return Map.of();
        }
        Map<UUID, Outcome<R>> outcomes = context.run(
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
