package dev.onceward.console.actions;

import static java.util.stream.Collectors.joining;

import dev.onceward.console.errors.ConsoleRefusal;
import dev.onceward.console.records.CommandDetail;
import dev.onceward.schema.State;
import dev.onceward.schema.store.SubState;
import dev.onceward.schema.store.Transition;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What an operator can decide. {@link Transition} says when each is allowed, and this class words the refusals. */
public enum Action {
    HAPPENED,
    DID_NOT_HAPPEN,
    SEND_AGAIN,
    RETRY,
    REJECT,
    ACKNOWLEDGE;

    public static Action of(String word) {
        return Arrays.stream(values())
                .filter(action -> action.word().equals(word))
                .findAny()
                .orElseThrow(() -> ConsoleRefusal.invalid("Choose an action: "
                        + Arrays.stream(values()).map(Action::word).collect(joining(", ")) + "."));
    }

    public static List<Action> openFor(CommandDetail detail) {
        return Arrays.stream(values())
                .filter(action -> action.obstacle(detail).isEmpty())
                .toList();
    }

    /** The spelling in addresses, the audit and the metric. */
    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Why the command cannot take this action now. */
    Optional<String> obstacle(CommandDetail detail) {
        if (this == ACKNOWLEDGE) {
            return unless(detail.contradicted(), "No contradicting evidence waits to be acknowledged.");
        }
        String itIs = "Its state is " + detail.command().state().replace('_', ' ');
        CommandDetail.Progress progress = detail.progress();
        if (progress == null) {
            return Optional.of(itIs + ", which is final.");
        }
        if (!transition().startsFrom(progress.subState())) {
            return Optional.of(explain(progress, itIs));
        }
        // A verdict given now would not take the outcome of the planned call into account.
        return unless(
                progress.subState() != SubState.RESEND_PLANNED,
                "It is about to be sent again. Give the verdict after that call.");
    }

    private Transition transition() {
        return switch (this) {
            case HAPPENED -> Transition.HAPPENED;
            case DID_NOT_HAPPEN -> Transition.DID_NOT_HAPPEN;
            case SEND_AGAIN -> Transition.SEND_AGAIN;
            case RETRY -> Transition.RETRY;
            case REJECT -> Transition.WITHDRAW;
            case ACKNOWLEDGE -> throw new IllegalStateException("It changes no state");
        };
    }

    private String explain(CommandDetail.Progress progress, String itIs) {
        if (this == RETRY) {
            return itIs + ", and it will run by itself.";
        }
        if (this != REJECT) {
            return progress.subState() == SubState.CALL_MAY_BE_RUNNING
                    ? "A call may be under way until " + progress.leaseEndsAt() + ". Give the verdict after that."
                    : itIs + ". Only a command that awaits verification takes a verdict.";
        }
        if (State.SUCCEEDED.word().equals(progress.decidedState())) {
            return "It is known to have happened, so it cannot be rejected. Retry it.";
        }
        return progress.decidedBy() != null
                ? "Its " + progress.decidedBy() + " has decided it. Retry it."
                : itIs + ", so it may have had an effect. Give a verdict.";
    }

    private static Optional<String> unless(boolean allowed, String obstacle) {
        return allowed ? Optional.empty() : Optional.of(obstacle);
    }
}
