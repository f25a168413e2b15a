package dev.onceward.dev.local;

import dev.onceward.cli.DataFolder;
import dev.onceward.embedded.LocalIssuer;
import java.util.ArrayList;
import java.util.List;
import org.springframework.util.Assert;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints a token, and nothing else, so that it can stand in {@code $(...)}. */
@CommandLine.Command(name = "token", description = "Prints a token for the local stack.")
public final class Token implements Runnable {
    static final String DEFAULT_TENANT = "local";
    static final String DEFAULT_SUBJECT = "developer";

    @Mixin
    DataFolder data;

    @Option(names = "--tenant", paramLabel = "T", description = "Default: ${DEFAULT-VALUE}.")
    String tenant = DEFAULT_TENANT;

    @Option(names = "--subject", paramLabel = "S", description = "Default: ${DEFAULT-VALUE}.")
    String subject = DEFAULT_SUBJECT;

    @Option(names = "--scope", paramLabel = "X", description = "A scope to grant. May be repeated.")
    List<String> scopes = new ArrayList<>();

    @Override
    public void run() {
        Assert.state(
                LocalIssuer.hasKeyIn(data.path),
                data.path + " holds no signing key. Run ./onceward up first, or name its folder with --data.");
        System.out.println(new LocalIssuer(data.path).token(tenant, subject, scopes.toArray(String[]::new)));
    }
}
