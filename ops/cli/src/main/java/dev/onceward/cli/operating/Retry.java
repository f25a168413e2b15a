package dev.onceward.cli.operating;

import dev.onceward.schema.Interventions;
import java.util.UUID;
import picocli.CommandLine;

/** Releases parked commands. */
@CommandLine.Command(name = "retry", description = "Gives parked commands a fresh set of attempts.")
public final class Retry extends Intervening {

    Retry() {
        super("parked");
    }

    @Override
    boolean apply(Interventions interventions, UUID id, Interventions.Signature by) {
        return interventions.retry(id, by);
    }
}
