package dev.onceward.cli.operating;

import dev.onceward.schema.Interventions;
import dev.onceward.schema.State;
import java.util.UUID;
import picocli.CommandLine;

/** Releases parked commands. */
@CommandLine.Command(name = "retry", description = "Gives parked commands a fresh set of attempts.")
public final class Retry extends Decision {

    Retry() {
        super(State.PARKED);
    }

    @Override
    boolean apply(Interventions interventions, UUID id, Interventions.Signature by) {
        return interventions.retry(id, by);
    }
}
