package dev.onceward.intake.code;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.onceward.handler.CommandState;
import dev.onceward.handler.Outcome;
import dev.onceward.handler.ResultExpiredException;
import dev.onceward.handler.Ticket;
import dev.onceward.intake.Canceller;
import dev.onceward.intake.Intake;
import dev.onceward.intake.records.RecordLoader;
import dev.onceward.intake.records.TransactionalRecords;
import dev.onceward.intake.records.TransactionalRecords.Joined;
import dev.onceward.intake.records.UnclaimedWakeUps;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.database.CallersTransaction;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** A ticket, with the record as it was when the ticket was made. */
public final class RecordedTicket<R> implements Ticket<R> {
    /** @param callbacks runs what the application chains to an outcome, which must not hold up a thread of ours */
    record Services(
            Intake intake,
            Canceller canceller,
            RecordLoader loader,
            TransactionalRecords transactions,
            ExecutorService callbacks) {}

    private final CommandRecord record;
    private final long madeAt = System.nanoTime();
    private final boolean isNew;
    private final Class<R> resultClass;
    private final @Nullable CallersTransaction transaction;
    private final Services services;

    RecordedTicket(
            CommandRecord record, boolean isNew, Class<R> resultClass, @Nullable Joined joined, Services services) {
        this.record = record;
        this.isNew = isNew;
        this.resultClass = resultClass;
        transaction = joined == null ? null : joined.transaction();
        this.services = services;
    }

    @Override
    public UUID id() {
        return record.id();
    }

    @Override
    public boolean isNew() {
        return isNew;
    }

    @Override
    public CommandState state() {
        return CommandState.valueOf(PublicFailures.from(this::latest).state().name());
    }

    @Override
    public boolean cancel() {
        requireCommitted("cancel a command");
        return PublicFailures.from(() -> services.canceller().cancel(record).join())
                .isTaken();
    }

    @Override
    public CompletableFuture<Optional<Outcome<R>>> outcome(Duration patience) {
        Assert.isTrue(!patience.isNegative(), "The patience must not be negative");
        CompletableFuture<CommandRecord> waiting = await(patience);
        // A wait that has ended early, or took no time, may not have looked at the record lately.
        return waiting.thenCompose(known -> known.state().isFinal()
                        ? completedFuture(known)
                        : services.loader().latest(known))
                .handleAsync(
                        (latest, failure) -> {
                            if (failure != null) {
                                throw PublicFailures.of(failure);
                            }
                            return outcomeIn(latest);
                        },
                        services.callbacks());
    }

    /** Completes on a thread of ours: with the final record, or with the last one seen when the patience has run out. */
    public CompletableFuture<CommandRecord> await(Duration patience) {
        requireCommitted("wait for a command");
        boolean mayHaveMissedItsWakeUp =
                !record.state().isFinal() && System.nanoTime() - madeAt > UnclaimedWakeUps.MEMORY.toNanos();
        return mayHaveMissedItsWakeUp
                ? services.loader()
                        .latest(record)
                        .exceptionally(outage -> record)
                        .thenCompose(latest -> services.intake().await(latest, patience))
                : services.intake().await(record, patience);
    }

    /** Nothing while the record is unfinished. */
    public Optional<Outcome<R>> outcomeIn(CommandRecord latest) {
        if (!latest.state().isFinal()) {
            return Optional.empty();
        }
        return Optional.of(latest.ending()
                .orElseThrow(() -> new ResultExpiredException(id()))
                .read(resultClass));
    }

    @Override
    public String toString() {
        return record.key().type() + " " + id();
    }

    private CommandRecord latest() {
        if (record.state().isFinal()) {
            return record;
        }
        requireNotRolledBack();
        OpenSessions.releaseConnections();
        return services.transactions()
                .join()
                .map(joined -> joined.transaction()
                        .run(() -> joined.find(record.key()).join())
                        .orElse(record))
                .orElseGet(() -> services.loader().latest(record).join());
    }

    private void requireCommitted(String action) {
        Assert.state(
                transaction == null || !transaction.isOpen(),
                () -> "You cannot " + action
                        + " inside the transaction that submitted it, as it starts only after the commit");
        requireNotRolledBack();
        OpenSessions.releaseConnections();
    }

    private void requireNotRolledBack() {
        Assert.state(
                transaction == null || !isNew || !transaction.isRolledBack(),
                "The transaction that submitted this command was rolled back");
    }
}
