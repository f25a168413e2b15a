package dev.onceward.engine.transaction;

import static java.util.Objects.requireNonNull;

import dev.onceward.handler.Caller;
import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.schema.Ending;
import dev.onceward.schema.State;
import dev.onceward.schema.store.ClaimStore;
import dev.onceward.schema.store.EndingStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The transaction of one command type: claim the commands, let the work decide, store the outcomes, commit. */
public final class CommandTransaction<P> {
    /** What is done with the claimed commands. */
    @FunctionalInterface
    public interface Work<P> {
        /**
         * Runs inside the transaction, with at least one command.
         *
         * @param undone what it decided in a transaction that it had rolled back; empty the first time
         */
        Next decide(Claimed<P> claimed, Map<UUID, Ending> undone);
    }

    /** What the work wants done. */
    public record Next(Map<UUID, Ending> endings, State claimedIn, boolean undo) {
        /** Commits, and leaves the commands unfinished. */
        public static final Next GO_ON = new Next(Map.of(), State.PENDING, false);

        public static Next end(Map<UUID, Ending> endings, State claimedIn) {
            return new Next(endings, claimedIn, false);
        }

        /**
         * Rolls back, and runs the work once more to store a rejection. Unlike a savepoint, that also drops the
         * handler's entities and hooks.
         */
        public static Next undoAndRepeat(Map<UUID, Ending> endings) {
            return new Next(endings, State.PENDING, true);
        }
    }

    /** A transaction that is over: what it had claimed, what the work wanted, and when the outcomes were stored. */
    public record Pass<P>(
            Claimed<P> claimed, Next next, @Nullable Instant endedAt) {
        /** The claimed commands to which the work gave no outcome. */
        public Set<UUID> leftUnfinished() {
            return next.endings().size() == claimed.commands().size()
                    ? Set.of()
                    : claimed.commands().stream()
                            .map(Command::id)
                            .filter(id -> !next.endings().containsKey(id))
                            .collect(Collectors.toSet());
        }
    }

    private final CommandType<P, ?> type;
    private final Duration timeLimit;
    private final TypeMeters meters;
    private final TransactionRunner runner;
    private final ClaimStore claims;
    private final EndingStore endings;

    public CommandTransaction(
            CommandType<P, ?> type,
            Duration timeLimit,
            TypeMeters meters,
            TransactionRunner runner,
            ClaimStore claims,
            EndingStore endings) {
        this.type = type;
        this.timeLimit = timeLimit;
        this.meters = meters;
        this.runner = runner;
        this.claims = claims;
        this.endings = endings;
    }

    /**
     * Returns after the commit. It skips commands that are final, not due, or claimed by another.
     *
     * @param caller of all the commands, where the application has a {@code CallerContext}
     */
    public Pass<P> run(UUID[] ids, @Nullable Caller caller, Work<P> work) throws TransactionFailure {
        Pass<P> pass = transact(ids, caller, work, Map.of());
        if (pass.next().undo()) {
            pass = transact(ids, caller, work, pass.next().endings());
        }
        meters.attempted(ids.length, pass.claimed().size());
        Instant endedAt = pass.endedAt();
        if (endedAt != null) {
            for (Command<P> command : ending(pass.claimed(), pass.next())) {
                meters.ended(command, endingOf(command, pass.next()), endedAt);
            }
        }
        return pass;
    }

    private Pass<P> transact(UUID[] ids, @Nullable Caller caller, Work<P> work, Map<UUID, Ending> undone)
            throws TransactionFailure {
        return runner.run(caller, timeLimit, meters, transaction -> {
            List<ClaimStore.Claim> locked = claims.claim(ids, type.name(), timeLimit);
            locked.stream().findAny().ifPresent(claim -> transaction.isKnownAs(claim.transactionId()));
            Claimed<P> claimed = Claimed.bind(locked, type.payload());
            if (claimed.commands().isEmpty()) {
                return new Pass<>(claimed, Next.GO_ON, null);
            }
            transaction.handlerStarts();
            Next next = work.decide(claimed, undone);
            if (next.undo()) {
                transaction.rollBackAtEnd();
            }
            return new Pass<>(claimed, next, next.undo() || next.endings().isEmpty() ? null : end(claimed, next));
        });
    }

    private Instant end(Claimed<P> claimed, Next next) {
        return endings.end(
                ending(claimed, next).stream()
                        .map(command ->
                                new EndingStore.Finished(command.id(), command.attempt(), endingOf(command, next)))
                        .toList(),
                next.claimedIn());
    }

    private static <P> List<Command<P>> ending(Claimed<P> claimed, Next next) {
        return claimed.commands().stream()
                .filter(command -> next.endings().containsKey(command.id()))
                .toList();
    }

    private static Ending endingOf(Command<?> command, Next next) {
        return requireNonNull(next.endings().get(command.id()));
    }
}
