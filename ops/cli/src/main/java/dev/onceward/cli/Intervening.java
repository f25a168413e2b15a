package dev.onceward.cli;

import dev.onceward.schema.Ids;
import dev.onceward.schema.Interventions.Signature;
import dev.onceward.schema.database.Database;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** An operator's decision on some commands. It is stored with who made it, when and why. */
abstract class Intervening implements Callable<Integer> {

    @Mixin
    Installation installation;

    @Parameters(arity = "1..*", paramLabel = "ID", description = "The commands' ids.")
    List<String> ids;

    @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "Why.")
    String reason;

    @Option(names = "--operator", paramLabel = "NAME", description = "Who decides (default: ${DEFAULT-VALUE}).")
    String operator = System.getProperty("user.name");

    private final String required;

    Intervening(String required) {
        this.required = required;
    }

    abstract boolean apply(Database database, UUID id, Signature by);

    @Override
    public Integer call() {
        var by = new Signature(operator, reason);
        int exitCode = 0;
        try (var connections = installation.connect()) {
            Database database = Installation.database(connections);
            for (String id : ids) {
                boolean done = Ids.parse(id)
                        .filter(known -> apply(database, known, by))
                        .isPresent();
                System.out.println(id + (done ? ": done" : ": unchanged; no such command is " + required));
                exitCode |= done ? 0 : 1;
            }
        }
        return exitCode;
    }
}
