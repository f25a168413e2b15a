package dev.onceward.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.onceward.runtime.json.InvalidBodyException;
import dev.onceward.runtime.json.StrictJson;
import dev.onceward.schema.Interventions;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.AnswerCheck;
import dev.onceward.schema.store.InterventionStore;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** Records what an operator has found out from the provider. A processor then settles the command. */
@CommandLine.Command(name = "verdict", description = "Ends the doubt about commands that await verification.")
public final class Verdict extends Intervening {

    static final class Finding {
        @Option(
                names = "--happened",
                required = true,
                paramLabel = "JSON",
                description = "The provider acted, with this answer.")
        @Nullable
        String answer;

        @Option(
                names = "--did-not-happen",
                required = true,
                description = "It did not act, and never will. Reject the command.")
        boolean didNotHappen;

        @Option(
                names = "--send-again",
                required = true,
                description = "It did not act, and never will. Call it once more.")
        boolean sendAgain;
    }

    @CommandLine.ArgGroup(multiplicity = "1")
    Finding finding = new Finding();

    Verdict() {
        super("awaiting verification with no call under way");
    }

    @Override
    boolean apply(Database database, UUID id, Interventions.Signature by) {
        var interventions = new InterventionStore(database);
        if (finding.answer != null) {
            Assert.state(ids.size() == 1, "--happened takes one command, as each has its own answer.");
            try {
                JsonNode answer = StrictJson.parseValue(finding.answer.getBytes(UTF_8));
                new AnswerCheck(database).misfit(id, answer).ifPresent(misfit -> {
                    throw new IllegalStateException(misfit);
                });
                return interventions.happened(id, answer, by);
            } catch (InvalidBodyException e) {
                throw new IllegalStateException("The answer " + e.getMessage(), e);
            }
        }
        return finding.sendAgain ? interventions.sendAgain(id, by) : interventions.didNotHappen(id, by);
    }
}
