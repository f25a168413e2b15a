package dev.onceward.cli;

import dev.onceward.schema.Interventions;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.InterventionStore;
import java.util.UUID;
import picocli.CommandLine;

/** Records that an operator has seen a loss of commits or a contradicted command, which ends its alert. */
@CommandLine.Command(
        name = "acknowledge",
        description = "Ends the alert about a loss of commits, or a contradicted command.")
public final class Acknowledge extends Intervening {
    Acknowledge() {
        super("contradicted, and no loss has this id");
    }

    @Override
    boolean apply(Database database, UUID id, Interventions.Signature by) {
        return new InterventionStore(database).acknowledge(id, by);
    }
}
