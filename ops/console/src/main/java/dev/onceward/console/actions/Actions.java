package dev.onceward.console.actions;

import dev.onceward.console.access.Operator;
import dev.onceward.console.errors.ConsoleRefusal;
import dev.onceward.console.records.CommandDetail;
import dev.onceward.console.records.CommandDetailLoader;
import dev.onceward.schema.Ids;
import dev.onceward.schema.Interventions.Signature;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.AnswerCheck;
import dev.onceward.schema.store.InterventionStore;
import dev.onceward.schema.store.LossStore;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** The one way by which the pages and the JSON API change a command. */
@Component
public final class Actions {
    public static final int MAX_AT_ONCE = 1_000;

    /** What became of each of several commands. */
    public record Tally(List<String> done, List<Refused> refused) {}

    /** A command that stayed as it was. */
    public record Refused(String id, String detail) {}

    private final CommandDetailLoader details;
    private final InterventionStore interventions;
    private final AnswerCheck answers;
    private final LossStore lossStore;
    private final MeterRegistry meters;

    Actions(CommandDetailLoader details, Database database, MeterRegistry meters) {
        this.details = details;
        this.meters = meters;
        interventions = new InterventionStore(database);

        answers = new AnswerCheck(database);
        lossStore = new LossStore(database);
        Arrays.stream(Action.values()).forEach(this::counter);
    }

    /** Changes one command, or throws a {@link ConsoleRefusal} that says why it did not. */
    public void take(Operator operator, String id, Instruction instruction) {
        take(operator, id, instruction, detail -> refuseIfStale(instruction, detail));
    }

    private void take(Operator operator, String id, Instruction instruction, Consumer<CommandDetail> refuseIfStale) {
        // The loader refuses another tenant's command. A command's tenant never changes, so this needs no lock.
        CommandDetail detail = details.of(operator, id);
        refuseIfStale.accept(detail);
        Action action = instruction.chosen();
        Signature by = instruction.signedBy(operator);
        if (action != Action.HAPPENED && instruction.hasAnswer()) {
            throw ConsoleRefusal.invalid(
                    "An answer goes only with the verdict that it happened. Choose that, or remove it.");
        }
        action.obstacle(detail).ifPresent(obstacle -> {
            throw ConsoleRefusal.conflict(obstacle);
        });
        UUID command = detail.command().id();
        interventions.whileLocked(command, () -> {
            refuseIfStale.accept(details.of(operator, id));
            if (!apply(action, command, instruction, by)) {
                throw ConsoleRefusal.conflict("The command changed just now. Look at it again.");
            }
        });
        counter(action).increment();
    }

    public void acknowledgeLoss(Operator operator, String id, Instruction instruction) {
        Signature by = instruction.signedBy(operator);
        LossStore.Loss loss = lossStore.unacknowledged().stream()
                .filter(open -> operator.tenant() == null
                        && open.id().equals(Ids.parse(id).orElse(null)))
                .findAny()
                .orElseThrow(() -> ConsoleRefusal.notFound("No loss with this id waits for you to acknowledge it."));
        interventions.acknowledge(loss.id(), by);
        counter(Action.ACKNOWLEDGE).increment();
    }

    /**
     * Acts on each command separately, so a refusal of one does not stop the others.
     *
     * @param shownAt when the operator's list was read, if that is known
     */
    public Tally takeOnEach(Operator operator, List<String> ids, Instruction instruction, @Nullable Instant shownAt) {
        if (instruction.chosen() != Action.RETRY && instruction.chosen() != Action.REJECT) {
            throw ConsoleRefusal.invalid("Only retry and reject take several commands.");
        }
        if (ids.isEmpty() || ids.size() > MAX_AT_ONCE) {
            throw ConsoleRefusal.invalid("Choose 1 to " + MAX_AT_ONCE + " commands.");
        }
        instruction.signedBy(operator); // A bad reason refuses the whole request.
        var tally = new Tally(new ArrayList<>(), new ArrayList<>());
        for (String id : new LinkedHashSet<>(ids)) {
            try {
                take(operator, id, instruction, detail -> {
                    if (shownAt != null && detail.wasActedOnAfter(shownAt)) {
                        throw ConsoleRefusal.conflict("Someone has acted on it since your list was read.");
                    }
                });
                tally.done().add(id);
            } catch (ConsoleRefusal refusal) {
                tally.refused().add(new Refused(id, refusal.getMessage()));
            }
        }
        return tally;
    }

    // The operator may have decided on an old page, without seeing the latest call, report or action.
    private static void refuseIfStale(Instruction instruction, CommandDetail detail) {
        if (instruction.seen() != null && !instruction.seen().equals(detail.version())) {
            throw ConsoleRefusal.conflict(
                    "Since you read this command, someone has acted on it, or its provider was called"
                            + " or has reported. Read it again first.");
        }
    }

    private boolean apply(Action action, UUID id, Instruction instruction, Signature by) {
        return switch (action) {
            case HAPPENED -> interventions.happened(id, fitting(id, instruction.parsedAnswer()), by);
            case DID_NOT_HAPPEN -> interventions.didNotHappen(id, by);
            case SEND_AGAIN -> interventions.sendAgain(id, by);
            case RETRY -> interventions.retry(id, by);
            case REJECT -> interventions.reject(id, by);
            case ACKNOWLEDGE -> interventions.acknowledge(id, by);
        };
    }

    private JsonNode fitting(UUID id, JsonNode answer) {
        answers.misfit(id, answer).ifPresent(misfit -> {
            throw ConsoleRefusal.invalid(misfit);
        });
        return answer;
    }

    private Counter counter(Action action) {
        return meters.counter("onceward.interventions", "action", action.word());
    }
}
