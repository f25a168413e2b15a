package dev.onceward.embedded;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Ends the processes that we started if this one is killed. A shell waits for our end of a pipe to close. */
final class Reaper {
    private static final String SCRIPT =
            "trap '' INT TERM HUP; while read -r line; do pids=$line; done; [ -z \"$pids\" ] || kill -9 $pids";
    private static final Set<Long> WATCHED = new HashSet<>();
    private static final Process SHELL = Patience.unchecked(() -> new ProcessBuilder("sh", "-c", SCRIPT)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start());

    private Reaper() {}

    static synchronized void watch(ProcessHandle process) {
        WATCHED.add(process.pid());
        tellShell();
        process.onExit().thenRun(() -> forget(process));
    }

    /** Its id may soon be another process's. */
    static synchronized void forget(ProcessHandle process) {
        WATCHED.remove(process.pid());
        tellShell();
    }

    private static void tellShell() {
        try {
            String pids = WATCHED.stream().map(String::valueOf).collect(Collectors.joining(" ", "", "\n"));
            SHELL.getOutputStream().write(pids.getBytes(US_ASCII));
            SHELL.getOutputStream().flush();
        } catch (IOException expected) {
            // Someone ended the shell. An orderly stop does not need it.
        }
    }
}
