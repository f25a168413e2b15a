package dev.onceward.console.actions;

import static java.util.stream.Collectors.joining;

import dev.onceward.console.errors.Refusal;
import dev.onceward.console.records.Dossier;
import dev.onceward.schema.State;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What an operator can decide. The statements of {@code Interventions} have the last word; this explains them. */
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
                .orElseThrow(() -> Refusal.invalid("Choose an action: "
                        + Arrays.stream(values()).map(Action::word).collect(joining(", ")) + "."));
    }

    public static List<Action> openFor(Dossier dossier) {
        return Arrays.stream(values())
                .filter(action -> action.obstacle(dossier).isEmpty())
                .toList();
    }

    /** The spelling in addresses, the audit and the metric. */
    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Why the command cannot take this action now. */
    Optional<String> obstacle(Dossier dossier) {
        if (this == ACKNOWLEDGE) {
            return unless(dossier.contradicted(), "No contradicting evidence waits to be acknowledged.");
        }
        String itIs = "Its state is " + dossier.command().state().replace('_', ' ');
        Dossier.Progress progress = dossier.progress();
        if (progress == null) {
            return Optional.of(itIs + ", which is final.");
        }
        boolean isParked = dossier.command().isIn(State.PARKED);
        boolean isPending = dossier.command().isIn(State.PENDING);
        boolean hasHappened = State.SUCCEEDED.word().equals(progress.decidedState());
        if (this == RETRY) {
            boolean backsOff = isPending && dossier.command().lastError() != null;
            return unless(progress.nextRunAt() == null || backsOff, itIs + ", and it will run by itself.");
        }
        if (this == REJECT) {
            return unless(!hasHappened, "It is known to have happened, so it cannot be rejected. Retry it.")
                    .or(() -> unless(
                            progress.decidedBy() == null, "Its " + progress.decidedBy() + " has decided it. Retry it."))
                    .or(() -> unless(isParked || isPending, itIs + ", so it may have had an effect. Give a verdict."));
        }
        boolean replacesVerdict = "operator".equals(progress.decidedBy()) && progress.wasInDoubt();
        boolean suppliesAnswer = "provider".equals(progress.decidedBy()) && hasHappened && isParked;
        if ((this != SEND_AGAIN && replacesVerdict) || (this == HAPPENED && suppliesAnswer)) {
            return Optional.empty();
        }
        return unless(
                        dossier.command().isIn(State.AWAITING_VERIFICATION),
                        itIs + ". Only a command that awaits verification takes a verdict.")
                .or(() -> unless(
                        progress.leaseEndsAt() == null,
                        "A call may be under way until " + progress.leaseEndsAt() + ". Give the verdict after that."))
                .or(() -> unless(
                        !progress.resendPlanned(), "It is about to be sent again. Give the verdict after that call."));
    }

    private static Optional<String> unless(boolean allowed, String obstacle) {
        return allowed ? Optional.empty() : Optional.of(obstacle);
    }
}
