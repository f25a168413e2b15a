package dev.onceward.systemtests.adopting;

import static dev.onceward.systemtests.adopting.till.Till.ALICE;
import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.joinAll;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import dev.onceward.handler.Caller;
import dev.onceward.handler.CommandState;
import dev.onceward.handler.Commands;
import dev.onceward.handler.KeyReusedException;
import dev.onceward.handler.Outcome;
import dev.onceward.handler.ResultExpiredException;
import dev.onceward.handler.RetryLaterException;
import dev.onceward.handler.Ticket;
import dev.onceward.systemtests.adopting.till.Sale;
import dev.onceward.systemtests.adopting.till.Sale.Sold;
import dev.onceward.systemtests.adopting.till.Till;
import dev.onceward.systemtests.fixture.Servers;
import dev.onceward.systemtests.fixture.Site;
import jakarta.validation.ConstraintViolationException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

class FromCodeTest {
    private static final Duration WAIT = Duration.ofSeconds(20);

    @AutoClose
    private static final Site SITE = new Site();

    @AutoClose
    private static final ConfigurableApplicationContext TILL = Till.start(SITE.launch);

    private final Commands commands = TILL.getBean(Commands.class);
    private final TransactionTemplate transaction =
            new TransactionTemplate(TILL.getBean(PlatformTransactionManager.class));
    private final ApiClient alice = Till.client(TILL);
    private final String key = newKey();
    private final Sale sale = new Sale(key);

    @Test
    void aTicketFollowsItsCommand() {
        assertThat(commands.find(Sale.TYPE, ALICE, key)).isEmpty();
        Ticket<Sold> first = submit(key);
        Ticket<Sold> again = submit(key.toUpperCase(Locale.ROOT));
        assertThat(List.of(first.isNew(), again.isNew(), again.id())).containsExactly(true, false, first.id());
        assertThat(first.outcome(WAIT).join()).contains(Outcome.succeeded(new Sold(first.id(), key)));
        assertThat(again.outcome(Duration.ZERO).join())
                .isEqualTo(first.outcome(WAIT).join());
        assertThat(again.state()).isEqualTo(CommandState.SUCCEEDED);
        assertThat(again.cancel()).isFalse();
        assertThat(commands.find(Sale.TYPE, new Caller("till", "bob"), key)).isEmpty();
        assertThat(commands.submit(Sale.TYPE, ALICE, newKey(), new Sale("too much"))
                        .outcome(WAIT)
                        .join())
                .contains(new Outcome.Rejected<>("over-refund", "More than is left.", 409, Map.of("refundable", 120)));

        SITE.database
                .jdbc()
                .sql("update onceward.outcomes set body = null where id = ?")
                .param(first.id())
                .update();
        assertThatThrownBy(first.outcome(WAIT)::join).hasCauseInstanceOf(ResultExpiredException.class);
    }

    @Test
    void anUnfinishedCommandHasNoOutcomeAndCanBeCancelled() {
        Ticket<Sold> ticket = commands.submit(Sale.UNHANDLED, ALICE, key, sale);
        assertThat(ticket.outcome(Duration.ofMillis(50)).join()).isEmpty();
        assertThat(List.of(ticket.state(), ticket.cancel(), ticket.cancel(), ticket.state()))
                .containsExactly(CommandState.PENDING, true, true, CommandState.REJECTED);
    }

    @Test
    void aRouteAndCodeShareTheirKeys() {
        UUID posted = alice.post("/routed-sales", key, routed(key)).commandId();
        assertThat(commands.submit(Sale.ROUTED, ALICE, key, sale).id()).isEqualTo(posted);
        assertThatThrownBy(() -> commands.submit(Sale.ROUTED, ALICE, key, new Sale("another")))
                .isInstanceOf(KeyReusedException.class);
    }

    @Test
    void aRollbackLeavesNothing() {
        Ticket<Sold> ticket = transaction.execute(status -> {
            Ticket<Sold> made = submit(key);
            assertThat(commands.find(Sale.TYPE, ALICE, key)).map(Ticket::state).contains(CommandState.PENDING);
            assertThat(submit(key).isNew()).isFalse();
            assertThatThrownBy(() -> made.outcome(WAIT)).hasMessageContaining("inside the transaction");
            assertThatThrownBy(made::cancel).hasMessageContaining("inside the transaction");
            status.setRollbackOnly();
            return made;
        });
        assertThat(SITE.records(key)).isZero();
        assertThatThrownBy(() -> ticket.outcome(WAIT)).hasMessageContaining("rolled back");
    }

    @Test
    void aTransactionGoesOnAfterARefusalAndKeepsItsOwnSettings() {
        JdbcClient jdbc = TILL.getBean(JdbcClient.class);
        Ticket<Sold> ticket = transaction.execute(status -> {
            jdbc.sql("set local lock_timeout = '7s'; set local jit = off; set local role pg_monitor")
                    .update();
            Ticket<Sold> made = submit(key);
            assertThatThrownBy(() -> commands.submit(Sale.TYPE, ALICE, key, new Sale("another")))
                    .isInstanceOf(KeyReusedException.class);
            assertThatThrownBy(() -> commands.submit(Sale.TYPE, ALICE, newKey(), new Sale("")))
                    .isInstanceOf(ConstraintViolationException.class);
            assertThat(jdbc.sql(
                                    "select concat_ws(' ', current_user, current_setting('lock_timeout'), current_setting('jit'), current_setting('enable_seqscan'))")
                            .query(String.class)
                            .single())
                    .isEqualTo("pg_monitor 7s off on");
            return made;
        });
        assertThat(ticket.outcome(WAIT).join()).isPresent();
    }

    @Test
    void aTransactionThatCannotBeJoinedIsRefused() {
        var elsewhere = new TransactionTemplate(new JdbcTransactionManager(SITE.database.dataSource()));
        elsewhere.executeWithoutResult(status -> {
            assertThatThrownBy(() -> submit(key)).hasMessageContaining("not on Onceward's data source");
            // This binds a connection of ours to the thread, outside the transaction.
            TILL.getBean(JdbcClient.class).sql("select 1").query().singleValue();
            assertThatThrownBy(() -> submit(key)).hasMessageContaining("not on Onceward's data source");
        });
        transaction.setReadOnly(true);
        assertThatThrownBy(() -> transaction.execute(status -> submit(key))).hasMessageContaining("read-only");
        assertThat(SITE.records(key)).isZero();
    }

    @Test
    void hooksThatFollowACommitMaySubmit() {
        transaction.executeWithoutResult(
                status -> TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                    @Override
                    public void afterCommit() {
                        submit(key + " hook");
                    }
                }));
        assertThat(SITE.records(key + " hook")).isOne();

        // Where @TransactionalEventListener runs.
        transaction.executeWithoutResult(
                status -> TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                    @Override
                    public void afterCompletion(int outcome) {
                        submit(key + " listener");
                    }
                }));
        assertThat(SITE.records(key + " listener")).isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTwinWaitsForTheOpenTransactionAndNoOtherKeyDoes(boolean commits) {
        var open = new CompletableFuture<UUID>();
        var end = new CompletableFuture<Boolean>();
        var ended = CompletableFuture.runAsync(
                () -> transaction.executeWithoutResult(status -> {
                    open.complete(commands.submit(Sale.ROUTED, ALICE, key, sale).id());
                    if (!end.join()) {
                        status.setRollbackOnly();
                    }
                }),
                task -> new Thread(task).start());
        UUID inTransaction = open.join();
        try {
            List<Reply> mixed = joinAll(
                    60,
                    i -> alice.postAsync(
                            "/routed-sales", i % 3 == 0 ? key : newKey(), routed(i % 3 == 0 ? key : "other")));
            IntStream.range(0, 60)
                    .forEach(i -> assertThat(mixed.get(i).status()).isEqualTo(i % 3 == 0 ? 503 : 202));

            var twin = alice.waiting(20).postAsync("/routed-sales", key, routed(key));
            assertThat(alice.waiting(20)
                            .post("/routed-sales", newKey(), routed("other"))
                            .status())
                    .isEqualTo(201);
            end.complete(commits);
            assertThat(twin.join().text("/saleText")).isEqualTo(key);
            assertThat(twin.join().commandId().equals(inTransaction)).isEqualTo(commits);
            assertThat(SITE.database.count("select count(*) from note where text = ?", key))
                    .isOne();
        } finally {
            end.complete(commits);
            ended.join();
        }
    }

    @Test
    void aCommitPublishesWhatItKeptWithoutARelayAndAFullBacklogSaysToRetry() {
        try (var site = new Site();
                var accepting = Till.start(
                        site.launch.with("onceward.processor.enabled", false).with("onceward.limits.backlog", 3))) {
            Commands only = accepting.getBean(Commands.class);
            JdbcClient jdbc = accepting.getBean(JdbcClient.class);
            new TransactionTemplate(accepting.getBean(PlatformTransactionManager.class))
                    .executeWithoutResult(status -> {
                        jdbc.sql("savepoint partly").update();
                        only.submit(Sale.TYPE, ALICE, "undone", sale);
                        jdbc.sql("rollback to partly").update();
                        only.submit(Sale.TYPE, ALICE, "kept", sale);
                    });
            eventually(() -> assertThat(site.topic.read())
                    .extracting(message -> new String(message.key(), UTF_8))
                    .containsExactly("kept"));

            eventually(() -> assertThatThrownBy(() -> only.submit(Sale.TYPE, ALICE, newKey(), sale))
                    .isInstanceOf(RetryLaterException.class));
            eventually(() -> assertProblem(
                    Till.client(accepting).waiting(0).post("/joined-sales", newKey(), OwnControllerTest.sale("more")),
                    429,
                    "backlog-full"));
            assertThat(only.submit(Sale.TYPE, ALICE, "kept", sale).isNew()).isFalse();
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"before", "after"})
    void aCrashOnEitherSideOfTheCommitKeepsBothRowsOrNeither(String halt) {
        try (Service doomed = Servers.STACK.start(
                "till",
                JavaProcess.ownClass(Till.class),
                SITE.launch.with("onceward.processor.enabled", false),
                Ports.free())) {
            ApiClient dying = ApiClient.of(doomed.address(), ALICE.subject()).with("halt", halt);
            eventually(() ->
                    assertThat(dying.get("/commands?state=parked").status()).isEqualTo(200));
            assertThatThrownBy(() -> dying.post("/joined-sales", key, OwnControllerTest.sale(key)))
                    .hasCauseInstanceOf(IOException.class);
        }
        String both = "select count(*) from note where text in (?, 'own row of ' || ?)";
        if (halt.equals("after")) {
            eventually(() -> assertThat(SITE.database.count(both, key, key))
                    .as("with no retry")
                    .isEqualTo(2));
        } else {
            assertThat(SITE.records(key) + SITE.database.count(both, key, key)).isZero();
        }
        assertThat(alice.post("/joined-sales", key, OwnControllerTest.sale(key)).status())
                .isEqualTo(201);
        assertThat(SITE.database.count(both, key, key)).isEqualTo(2);
    }

    private Ticket<Sold> submit(String underKey) {
        return commands.submit(Sale.TYPE, ALICE, underKey, sale);
    }

    private static String routed(String text) {
        return "{\"saleText\":\"" + text + "\"}";
    }
}
