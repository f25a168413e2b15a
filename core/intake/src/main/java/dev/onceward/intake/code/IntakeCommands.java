package dev.onceward.intake.code;

import dev.onceward.handler.Caller;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Commands;
import dev.onceward.handler.KeyReusedException;
import dev.onceward.handler.Ticket;
import dev.onceward.intake.Canceller;
import dev.onceward.intake.Intake;
import dev.onceward.intake.KeyRules;
import dev.onceward.intake.records.RecordLoader;
import dev.onceward.intake.records.Records;
import dev.onceward.intake.records.TransactionalRecords;
import dev.onceward.intake.records.TransactionalRecords.Joined;
import dev.onceward.runtime.background.Threads;
import dev.onceward.runtime.http.BodyLimits;
import dev.onceward.runtime.json.BodyError;
import dev.onceward.runtime.json.StorableClasses;
import dev.onceward.runtime.json.StrictJson;
import dev.onceward.runtime.tokens.TokenClaims;
import dev.onceward.runtime.tracing.Traces;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.Fingerprint;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.database.CallersTransaction;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.Assert;

/** {@link Commands}, on the one intake. */
public final class IntakeCommands implements Commands, AutoCloseable {
    private final Intake intake;
    private final TransactionalRecords transactions;
    private final Traces traces;
    private final RecordedTicket.Services services;

    public IntakeCommands(
            Intake intake, Canceller canceller, RecordLoader loader, TransactionalRecords transactions, Traces traces) {
        this.intake = intake;
        this.transactions = transactions;
        this.traces = traces;
        services = new RecordedTicket.Services(
                intake, canceller, loader, transactions, Executors.newCachedThreadPool(Threads.named("outcome")));
    }

    @Override
    public <P, R> Ticket<R> submit(CommandType<P, R> type, Caller caller, String key, P payload) {
        StorableClasses.requireForResult(type);
        var request = new Intake.Request(type, scoped(type, caller, key), requestFor(payload), traces.current(), true);
        Joined joined = transactions.join().orElse(null);
        requireJoinable(joined);
        Intake.Receipt receipt =
                run(joined, records -> intake.submit(request, records, earlier -> hasSamePayload(earlier, request)));
        if (receipt.match() == Intake.Match.KEY_REUSED) {
            throw new KeyReusedException(receipt.record().id());
        }
        return new RecordedTicket<>(
                receipt.record(), receipt.match() == Intake.Match.NEW, type.result(), joined, services);
    }

    @Override
    public <R> Optional<Ticket<R>> find(CommandType<?, R> type, Caller caller, String key) {
        ScopedKey scoped = scoped(type, caller, key);
        Joined joined = transactions.join().orElse(null);
        return run(joined, records -> records.find(scoped).join())
                .map(record -> new RecordedTicket<>(record, false, type.result(), joined, services));
    }

    @Override
    public void close() {
        services.callbacks().shutdown();
    }

    private <T> T run(@Nullable Joined joined, Function<Records, T> work) {
        OpenSessions.releaseConnections();
        return PublicFailures.from(() -> joined == null
                ? work.apply(intake.records())
                : joined.transaction().run(() -> work.apply(joined)));
    }

    // The first call may have come from an earlier release, or through a route, and have spelt the same payload
    // otherwise.
    private boolean hasSamePayload(CommandRecord earlier, Intake.Request request) {
        Fingerprint sent = Fingerprint.of(StrictJson.parse(request.body()));
        return transactions
                .request(earlier.id())
                .flatMap(stored -> PayloadWriter.rewrite(stored, request.type().payload()))
                .filter(rewritten -> Fingerprint.of(StrictJson.parse(rewritten)).equals(sent))
                .isPresent();
    }

    // Committing by itself would leave a command behind when that transaction rolls back.
    private static void requireJoinable(@Nullable Joined joined) {
        if (CallersTransaction.isAnyActive() && !CallersTransaction.isCompleted()) {
            Assert.state(
                    joined != null,
                    "The open transaction is not on Onceward's data source, so a command cannot join it. Submit outside it.");
        }
        Assert.state(
                joined == null || !TransactionSynchronizationManager.isCurrentTransactionReadOnly(),
                "The open transaction is read-only, so a command cannot join it. Submit outside it, or let it write.");
    }

    private static ScopedKey scoped(CommandType<?, ?> type, Caller caller, String key) {
        Assert.isTrue(
                TokenClaims.isName(caller.tenant()) && TokenClaims.isName(caller.subject()),
                "The caller's tenant and subject must each be 1 to 255 characters of valid text");
        return new ScopedKey(caller, type.name(), KeyRules.normalise(key));
    }

    private static byte[] requestFor(Object payload) {
        byte[] request = PayloadWriter.write(payload);
        if (request.length > BodyLimits.MAX_REQUEST_BYTES) {
            throw new PayloadViolations(
                    List.of(new BodyError("", "may hold at most " + BodyLimits.MAX_REQUEST_BYTES + " bytes of JSON")),
                    Set.of());
        }
        return request;
    }
}
