package dev.onceward.dev.local;

import dev.onceward.cli.DataFolder;
import dev.onceward.embedded.Announcements;
import dev.onceward.embedded.signin.LocalProvider;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints only the console's sign-in link. */
@CommandLine.Command(name = "console", description = "Prints a link that signs you in to the local stack's console.")
public final class ConsoleLink implements Runnable {

    @Mixin
    DataFolder data;

    @Option(
            names = "--tenant",
            paramLabel = "T",
            description = "Sign in as this tenant's operator (default: as administrator of all).")
    @Nullable
    String tenant;

    @Override
    public void run() {
        Assert.state(tenant == null || !tenant.isBlank(), "--tenant must not be empty.");
        String link = Announcements.consoleLink(data.path)
                .orElseThrow(() -> new IllegalStateException("No console is running on " + data.path
                        + ". Run ./onceward up first, or name its folder with --data."));
        System.out.println(tenant == null ? link : LocalProvider.forTenant(link, tenant));
    }
}
