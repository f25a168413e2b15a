package dev.onceward.cli;

import dev.onceward.schema.Interventions;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.InterventionStore;
import java.util.UUID;
import picocli.CommandLine;

/** Ends commands as rejected, if they are known to have had no effect. */
@CommandLine.Command(name = "reject", description = "Ends commands that have had no effect as rejected.")
public final class Reject extends Intervening {

    Reject() {
        super("known to have had no effect");
    }

    @Override
    boolean apply(Database database, UUID id, Interventions.Signature by) {
        return new InterventionStore(database).reject(id, by);
    }
}
