package dev.onceward.cli;

import static java.util.Objects.requireNonNullElse;

import org.springframework.core.NestedExceptionUtils;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Reads the command line, and turns a failure into one message. */
@CommandLine.Command(
        name = "onceward",
        description = "Makes a POST take effect once.",
        subcommands = {Stuck.class, Retry.class, Reject.class, Verdict.class, Acknowledge.class, ReplayCommand.class})
public final class Cli {

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this.")
    boolean help;

    private Cli() {}

    public static void main(String[] arguments) {
        run(operatorsCommands(), arguments);
    }

    public static CommandLine operatorsCommands() {
        return new CommandLine(new Cli());
    }

    /** Exits with the command's code. */
    public static void run(CommandLine commands, String[] arguments) {
        System.exit(commands.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    Throwable cause = failure instanceof IllegalStateException
                            ? failure
                            : NestedExceptionUtils.getMostSpecificCause(failure);
                    System.err.println("onceward: " + requireNonNullElse(cause.getMessage(), cause.toString()));
                    return 1;
                })
                .execute(arguments));
    }
}
