package dev.onceward.testkit;

import dev.onceward.engine.Engine;
import dev.onceward.engine.HandlerSettings;
import dev.onceward.engine.external.CallJournal;
import dev.onceward.handler.BatchHandler;
import dev.onceward.handler.Caller;
import dev.onceward.handler.CallerContext;
import dev.onceward.handler.CommandHandler;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Commands;
import dev.onceward.handler.Ticket;
import dev.onceward.runtime.tracing.Traces;
import dev.onceward.schema.Interventions;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import dev.onceward.schema.store.InterventionStore;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.util.Assert;

/** The real engine with the application's handlers. Nothing runs until a test says so, and each call returns when it has. */
public final class TestEngine implements AutoCloseable {
    /** Who submits, unless a test names another. */
    public static final Caller CALLER = new Caller("test-tenant", "test-subject");

    private static final String UNFINISHED = "select id from onceward.unfinished where type = ? order by id";

    // Longer than any lease, and than the first back-offs.
    private static final Duration TIME_TO_RECOVER = Duration.ofHours(1);

    private final PowerSwitch power = new PowerSwitch();
    private final Database database;
    private final Engine engine;
    private final Set<String> handled;
    private final Commands commands;

    TestEngine(
            ObjectProvider<CommandHandler<?, ?>> handlers,
            HandlerSettings settings,
            Database database,
            PlatformTransactionManager transactionManager,
            ObjectProvider<CallerContext> callerContext,
            Commands commands) {
        this.commands = commands;
        this.database = database;

        engine = new Engine(
                handlers.stream().<CommandHandler<?, ?>>map(power::wire).toList(),
                settings,
                database.through(power.wire(database.dataSource())),
                power.wire(transactionManager),
                CallJournal.NONE,
                callerContext.getIfAvailable(),
                new SimpleMeterRegistry(),
                Traces.NONE);
        handled = handlers.stream().map(handler -> handler.type().name()).collect(Collectors.toSet());
    }

    /** Submits a command, and delivers it once. */
    public <P, R> TestCommand<R> run(CommandType<P, R> type, P payload) {
        return submit(type, payload).deliver();
    }

    /** Records a command under a new key. It stays pending until it is delivered. */
    public <P, R> TestCommand<R> submit(CommandType<P, R> type, P payload) {
        return submit(CALLER, UUID.randomUUID().toString(), type, payload);
    }

    /**
     * Records a command or, for a key that the caller has used with this payload, returns the earlier one.
     *
     * @throws jakarta.validation.ConstraintViolationException where the API would answer 400
     * @throws dev.onceward.handler.KeyReusedException where it would answer 409
     */
    public <P, R> TestCommand<R> submit(Caller caller, String key, CommandType<P, R> type, P payload) {
        requireHandled(type);
        return new TestCommand<>(commands.submit(type, caller, key, payload).id(), type, this, database);
    }

    /** The command that the application's code, a request or a test has submitted under the key. It fails the test if none. */
    public <R> TestCommand<R> find(CommandType<?, R> type, Caller caller, String key) {
        requireHandled(type);
        Ticket<R> ticket = commands.find(type, caller, key)
                .orElseThrow(() -> new AssertionError(caller + " has no " + type.name() + " under the key " + key));
        return new TestCommand<>(ticket.id(), type, this, database);
    }

    /** The unfinished commands of a type, of all callers, the oldest first. Those that other tests left are among them. */
    public <R> List<TestCommand<R>> unfinished(CommandType<?, R> type) {
        requireHandled(type);
        return database.query(UNFINISHED, row -> new TestCommand<>(Rows.id(row), type, this, database), type.name());
    }

    /** Delivers commands at once, so that those of a {@link BatchHandler} share a batch. */
    public void deliverTogether(TestCommand<?>... commands) {
        engine.runHere(Arrays.stream(commands).map(TestCommand::delivery).toList());
    }

    /**
     * Crashes the processor before and after each commit and each external call, one step for each command. A crash after a
     * commit also loses its after-commit hooks and listeners. Each time it
     * submits a new command, crashes, lets an hour pass, and checks the command. The last round has no crash.
     *
     * @param submit makes what the command needs, and submits it without delivering it
     */
    public <R> void crashAtEveryStep(Supplier<TestCommand<R>> submit, Consumer<TestCommand<R>> check) {
        Optional<String> crash;
        int step = 0;
        do {
            TestCommand<R> command = submit.get();
            Assert.state(
                    command.state() == State.PENDING, "crashAtEveryStep needs a command from submit, not from run");
            crash = power.crashAt(++step, command::deliver);
            command.advance(TIME_TO_RECOVER).deliver();
            try {
                check.accept(command);
            } catch (AssertionError e) {
                String when = crash.isEmpty() ? "With no crash" : "After a crash at step " + step + ", " + crash.get();
                throw new AssertionError(when + ": " + e.getMessage(), e);
            }
        } while (crash.isPresent());
    }

    /** What an operator, or a caller who cancels, can do. Deliver the command afterwards. */
    public Interventions interventions() {
        return new InterventionStore(database);
    }

    @Override
    public void close() {
        engine.close();
    }

    private void requireHandled(CommandType<?, ?> type) {
        Assert.state(
                handled.contains(type.name()), "No bean handles " + type.name() + ". Is its handler a @Component?");
    }
}
