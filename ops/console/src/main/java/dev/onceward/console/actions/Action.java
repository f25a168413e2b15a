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
        if (this == RETRY) {
            return unless(progress.nextRunAt() == null, itIs + ", and it will run by itself.");
        }
        if (this == REJECT) {
            return unless(dossier.command().isIn(State.PARKED), itIs + ". Only a parked command can be rejected.")
                    .or(() -> unless(
                            !"provider".equals(progress.decidedBy()),
                            "Its provider has decided it, and nobody overrules a provider. Retry it."));
        }
        if (this != SEND_AGAIN && "operator".equals(progress.decidedBy())) {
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
