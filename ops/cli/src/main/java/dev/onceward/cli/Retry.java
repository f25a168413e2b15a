package dev.onceward.cli;

import dev.onceward.schema.Interventions;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.InterventionStore;
import java.util.UUID;
import picocli.CommandLine;

/** Lets commands run again now. */
@CommandLine.Command(
        name = "retry",
        description = "Gives commands that are parked or back off a fresh set of attempts.")
public final class Retry extends Intervening {

    Retry() {
        super("parked or backing off");
    }

    @Override
    boolean apply(Database database, UUID id, Interventions.Signature by) {
        return new InterventionStore(database).retry(id, by);
    }
}
