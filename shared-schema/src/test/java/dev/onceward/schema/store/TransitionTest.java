package dev.onceward.schema.store;

import static dev.onceward.schema.store.SubState.NEEDS_VERDICT;
import static dev.onceward.schema.store.SubState.PARKED_PREPARED;
import static dev.onceward.schema.store.SubState.PARKED_SUCCESS;
import static dev.onceward.schema.store.SubState.PARKED_VERDICT;
import static dev.onceward.schema.store.SubState.PARKED_WITHDRAWAL;
import static dev.onceward.schema.store.SubState.VERIFYING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.onceward.embedded.Stack;
import dev.onceward.handler.Caller;
import dev.onceward.handler.Evidence;
import dev.onceward.handler.Outcome;
import dev.onceward.runtime.json.Json;
import dev.onceward.runtime.json.StrictJson;
import dev.onceward.runtime.tracing.TraceHeaders;
import dev.onceward.schema.Backoff;
import dev.onceward.schema.Decision;
import dev.onceward.schema.Ending;
import dev.onceward.schema.Fingerprint;
import dev.onceward.schema.Ids;
import dev.onceward.schema.Interventions;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.State;
import dev.onceward.schema.Submission;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Migrator;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Runs every transition from every sub-state on real PostgreSQL, and holds what happens against the table. */
class TransitionTest {
    private static final UUID TOKEN = UUID.randomUUID();
    private static final Duration LEASE = Duration.ofMinutes(1);
    private static final Backoff BACKOFF = new Backoff(Duration.ofMinutes(1), Duration.ofMinutes(1));
    private static final Interventions.Signature OLGA = new Interventions.Signature("olga", "A test");
    private static final String ENDED = "ended";

    @AutoClose
    private static final Stack STACK = Stack.temporary(List.of());

    @AutoClose
    private static final HikariDataSource POOL = new HikariDataSource();

    private static final Database DATABASE = new Database(POOL);
    private static final JdbcClient JDBC = JdbcClient.create(POOL);

    private final LeaseStore leases = new LeaseStore(DATABASE);
    private final RetryStore retries = new RetryStore(DATABASE);
    private final EvidenceStore evidence = new EvidenceStore(DATABASE);
    private final InterventionStore people = new InterventionStore(DATABASE);

    @BeforeAll
    static void migrate() {
        POOL.setDataSource(STACK.startPostgres().address().dataSource());
        Migrator.migrate(POOL, List.of());
        new ExternalTypeStore(DATABASE).register("pay", Json.MAPPER.createObjectNode());
    }

    @ParameterizedTest
    @EnumSource
    void itStartsFromItsSubStatesAloneAndReachesExactlyItsTargets(Transition transition) {
        Set<String> reached = new TreeSet<>();
        for (SubState from : SubState.values()) {
            Set<String> ends = endsOf(transition, from);
            assertThat(!ends.isEmpty()).as("%s from %s", transition, from).isEqualTo(transition.startsFrom(from));
            reached.addAll(ends);
        }
        reached.remove(ENDED);
        assertThat(reached)
                .containsExactlyInAnyOrderElementsOf(
                        transition.targets().stream().map(SubState::name).toList());
    }

    // Without a word from the provider or from a worker, as both may be gone for good, and with no loss of commits.
    @ParameterizedTest
    @EnumSource
    void everySubStateHasAWayOut(SubState start) {
        Set<String> reached = new HashSet<>(Set.of(start.name()));
        Deque<SubState> open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty() && !reached.contains(ENDED)) {
            SubState from = open.pop();
            Stream<String> next = Stream.of(
                            Transition.WITHDRAW,
                            Transition.RETRY,
                            Transition.DID_NOT_HAPPEN,
                            Transition.WAIT_FOR_OPERATOR)
                    .flatMap(transition -> endsOf(transition, from).stream());
            Stream.concat(next, byItself(from).stream())
                    .filter(reached::add)
                    .filter(name -> !name.equals(ENDED))
                    .map(SubState::valueOf)
                    .forEach(open::push);
        }
        assertThat(reached).contains(ENDED);
    }

    /** What is decided is settled, and a lease runs out. */
    private Set<String> byItself(SubState from) {
        if (from == SubState.CALL_MAY_BE_RUNNING) {
            UUID id = commandIn(from);
            JDBC.sql("update onceward.unfinished set call_ends_at = now() where id = ?")
                    .param(id)
                    .update();
            return Set.of(subStateOf(id));
        }
        return leases.read(commandIn(from)).decision() == null ? Set.of() : endsOf(Transition.END, from);
    }

    /** Where each way of making the transition leaves a command, of those that apply. */
    private Set<String> endsOf(Transition transition, SubState from) {
        Set<String> ends = new HashSet<>();
        for (String columns : examplesOf(from)) {
            for (Predicate<UUID> way : waysOf(transition)) {
                UUID id = commandIn(from, columns);
                if (way.test(id)) {
                    ends.add(subStateOf(id));
                } else {
                    assertThat(subStateOf(id))
                            .as("%s refused from %s", transition, from)
                            .isEqualTo(from.name());
                }
            }
        }
        return ends;
    }

    private List<Predicate<UUID>> waysOf(Transition transition) {
        return switch (transition) {
            case END -> List.of(id -> claimed(id, () -> end(id)));
            case FAIL ->
                List.of(
                        id -> retries.fail(id, "Failed", 10, BACKOFF).isPresent(),
                        id -> retries.fail(id, "Failed", 1, BACKOFF).isPresent());
            case POSTPONE ->
                List.of(
                        id -> retries.postpone(id, "Deadlock", BACKOFF) > 0,
                        id -> !retries.leave(new UUID[] {id}, "Unknown type", Set.of(), BACKOFF)
                                .isEmpty());
            case PARK_POISON -> List.of(id -> new CrashStore(DATABASE).parkIfGuilty(id, 0));
            case START_CALL ->
                List.of(id ->
                        claimed(id, () -> leases.takeForCall(id, TOKEN, LEASE).isPresent()));
            case START_LOOK_UP -> List.of(id -> claimed(id, () -> leases.takeForLookUp(id, TOKEN, LEASE)));
            case WAIT_FOR_OPERATOR -> List.of(id -> claimed(id, () -> leases.waitForOperator(id)));
            case NEVER_LEFT -> List.of(id -> leases.releaseWithoutDoubt(release(id)));
            case STAY_IN_DOUBT -> List.of(id -> leases.releaseInDoubt(release(id)));
            case PLAN_RESEND -> List.of(id -> leases.releaseForResend(release(id)));
            case TIME_OUT -> List.of(id -> leases.releaseAfterTimeOut(release(id)));
            case PROVIDER_DECIDES ->
                List.of(id -> evidence.decide(reply(id)), id -> evidence.decideAndPark(reply(id), "No answer"));
            case DOUBT_AFTER_LOSS -> List.of(TransitionTest::doubtAlone);
            case WITHDRAW -> List.of(id -> people.reject(id, OLGA), people::cancel);
            case RETRY -> List.of(id -> people.retry(id, OLGA));
            case HAPPENED -> List.of(id -> people.happened(id, Json.MAPPER.createObjectNode(), OLGA));
            case DID_NOT_HAPPEN -> List.of(id -> people.didNotHappen(id, OLGA));
            case SEND_AGAIN -> List.of(id -> people.sendAgain(id, OLGA));
        };
    }

    private static UUID commandIn(SubState subState) {
        return commandIn(subState, columnsOf(subState));
    }

    private static UUID commandIn(SubState subState, String columns) {
        byte[] request = "{}".getBytes(UTF_8);
        UUID id = Ids.next();
        var key = new ScopedKey(new Caller("t", "s"), "pay", id.toString());
        new SubmissionStore(DATABASE)
                .record(List.of(new Submission(
                        id, key, Fingerprint.of(StrictJson.parse(request)), request, TraceHeaders.NONE)));
        String waits = subState.state() == State.PARKED || subState == SubState.NEEDS_VERDICT
                ? "run_at = null, publish_at = null, "
                : "";
        JDBC.sql("update onceward.unfinished set state = ?, crashes = 1, " + waits + columns + " where id = ?")
                .params(subState.state().word(), id)
                .update();
        assertThat(subStateOf(id)).isEqualTo(subState.name());
        return id;
    }

    private static List<String> examplesOf(SubState subState) {
        String usual = columnsOf(subState);
        return switch (subState) {
            case PROVIDER_ANSWERED -> List.of(usual, columnsOf(SubState.PARKED_REFUSAL));
            case NEEDS_VERDICT -> List.of(usual, columnsOf(SubState.RESEND_PLANNED));
            default -> List.of(usual);
        };
    }

    private static String columnsOf(SubState subState) {
        String called = "prepared = true, in_doubt_since = now(), call_ends_at = now()";
        String leased = ", lease = '" + TOKEN + "'";
        return switch (subState) {
            case QUEUED -> "last_error = null";
            case BACKING_OFF, PARKED -> "last_error = 'Failed'";
            case PREPARED, PARKED_PREPARED -> "prepared = true";
            case PROVIDER_ANSWERED, PARKED_SUCCESS -> called + decided("provider", "succeeded");
            case PARKED_REFUSAL -> called + decided("provider", "rejected");
            case VERDICT_GIVEN, PARKED_VERDICT -> called + decided("operator", "succeeded");
            case WITHDRAWN, PARKED_WITHDRAWAL -> "prepared = true" + decided("operator", "rejected");
            case CALLING, VERIFYING, NEEDS_VERDICT -> called + leased;
            case RESEND_PLANNED -> called + ", resend_allowed = true";
            case CALL_MAY_BE_RUNNING ->
                "prepared = true, in_doubt_since = now(), call_ends_at = 'infinity', run_at = 'infinity'" + leased;
        };
    }

    private static String decided(String by, String state) {
        return ", decided_by = '" + by + "', decision_state = '" + state + "', decision_body = '{}'";
    }

    private static String subStateOf(UUID id) {
        return JDBC.sql("select " + SubState.sqlFor("unfinished") + " from onceward.unfinished where id = ?")
                .param(id)
                .query(String.class)
                .optional()
                .orElse(ENDED);
    }

    private static boolean claimed(UUID id, BooleanSupplier statement) {
        return DATABASE.inTransaction(
                LEASE,
                () -> !new ClaimStore(DATABASE)
                                .claim(new UUID[] {id}, "pay", LEASE)
                                .isEmpty()
                        && statement.getAsBoolean());
    }

    private boolean end(UUID id) {
        var finished = new EndingStore.Finished(id, 1, Ending.of(Outcome.succeeded("done")));
        new EndingStore(DATABASE, ids -> {})
                .end(List.of(finished), leases.read(id).state());
        return true;
    }

    private static boolean doubtAlone(UUID id) {
        JDBC.sql("delete from onceward.unfinished where id <> ?").param(id).update();
        return new Restoration(DATABASE).doubtExternalCommands() == 1;
    }

    private static LeaseStore.Release release(UUID id) {
        return new LeaseStore.Release(id, TOKEN, "No reply", BACKOFF);
    }

    private static EvidenceStore.ProviderReply reply(UUID id) {
        return new EvidenceStore.ProviderReply(
                id, TOKEN, Decision.of(Outcome.succeeded("done")), new Evidence("201", null, ""));
    }
}
