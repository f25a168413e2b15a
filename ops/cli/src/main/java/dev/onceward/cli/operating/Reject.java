package dev.onceward.cli.operating;

import dev.onceward.schema.Interventions;
import java.util.UUID;
import picocli.CommandLine;

/** Gives parked commands up. */
@CommandLine.Command(name = "reject", description = "Ends parked commands as rejected.")
public final class Reject extends Intervening {

    Reject() {
        super("parked");
    }

    @Override
    boolean apply(Interventions interventions, UUID id, Interventions.Signature by) {
        return interventions.reject(id, by);
    }
}
