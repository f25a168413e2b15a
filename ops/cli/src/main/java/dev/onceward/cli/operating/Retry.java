package dev.onceward.cli.operating;

import dev.onceward.schema.Interventions;
import dev.onceward.schema.database.Database;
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
        return new Interventions(database).retry(id, by);
    }
}
