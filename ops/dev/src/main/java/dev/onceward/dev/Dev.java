package dev.onceward.dev;

import dev.onceward.cli.Cli;
import dev.onceward.dev.chaos.Chaos;
import dev.onceward.dev.demo.Demo;
import dev.onceward.dev.local.ConsoleLink;
import dev.onceward.dev.local.Issuer;
import dev.onceward.dev.local.Token;
import dev.onceward.dev.local.Up;
import java.util.stream.Stream;
import picocli.CommandLine;

/** What {@code ./onceward} runs: the operator's commands, and those that start a stack of their own. */
public final class Dev {
    private Dev() {}

    public static void main(String[] arguments) {
        CommandLine commands = Cli.operatorsCommands();
        Stream.of(new Demo(), new Up(), new Token(), new ConsoleLink(), new Chaos(), new Issuer())
                .forEach(commands::addSubcommand);
        commands.getCommandSpec()
                .usageMessage()
                .footer(
                        "  bench        Measures Onceward beside a direct, one-transaction design.",
                        "  example      Runs examples/wallet on embedded servers.");
        Cli.run(commands, arguments);
    }
}
