package dev.onceward.cli;

import static java.util.Objects.requireNonNullElse;

import dev.onceward.cli.chaos.Chaos;
import dev.onceward.cli.demo.Demo;
import dev.onceward.cli.local.ConsoleLink;
import dev.onceward.cli.local.Issuer;
import dev.onceward.cli.local.Token;
import dev.onceward.cli.local.Up;
import dev.onceward.cli.operating.Acknowledge;
import dev.onceward.cli.operating.Reject;
import dev.onceward.cli.operating.ReplayCommand;
import dev.onceward.cli.operating.Retry;
import dev.onceward.cli.operating.Stuck;
import dev.onceward.cli.operating.Verdict;
import org.springframework.core.NestedExceptionUtils;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Reads the command line, and turns a failure into one message. */
@CommandLine.Command(
        name = "onceward",
        description = "Makes a POST take effect once.",
        footer = {
            "  bench    Measures Onceward beside a direct, one-transaction design.",
            "  example  Runs examples/wallet on embedded servers."
        },
        subcommands = {
            Demo.class,
            Up.class,
            Token.class,
            ConsoleLink.class,
            ReplayCommand.class,
            Stuck.class,
            Retry.class,
            Reject.class,
            Verdict.class,
            Acknowledge.class,
            Chaos.class,
            Issuer.class
        })
public final class Cli {

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this.")
    boolean help;

    private Cli() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Cli())
                .setExpandAtFiles(false)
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
