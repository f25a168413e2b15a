package dev.onceward.embedded;

import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** A process of ours that can be broken and mended. */
public interface Server extends AutoCloseable {

    /** Starts it, with the data and ports that it had. Does nothing if it runs. */
    void start();

    /** The process and its children; empty if it does not run. */
    List<ProcessHandle> processes();

    /** Asks it to stop, and waits. */
    @Override
    void close();

    /** {@code kill -9}. */
    default void kill() {
        List<ProcessHandle> doomed = processes();
        doomed.forEach(ProcessHandle::destroyForcibly);
        Patience.until(
                "a killed process to end",
                Duration.ofSeconds(30),
                () -> doomed.stream().noneMatch(ProcessHandle::isAlive));
        doomed.forEach(Reaper::forget);
    }

    /** SIGSTOP: its connections stay open, and nothing answers. */
    default void freeze() {
        signal("STOP");
    }

    default void thaw() {
        signal("CONT");
    }

    private void signal(String name) {
        String pids = processes().stream().map(process -> " " + process.pid()).collect(Collectors.joining());
        Patience.unchecked(() ->
                new ProcessBuilder("sh", "-c", "kill -" + name + pids).start().waitFor());
    }
}
