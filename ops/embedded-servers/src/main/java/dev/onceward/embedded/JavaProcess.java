package dev.onceward.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** A JVM that we start, with its output in a log file. */
public class JavaProcess implements Server {
    /** For a process that is over before the optimising compiler would pay for itself. */
    public static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    static final String BOOT_LAUNCHER = "org.springframework.boot.loader.launch.PropertiesLauncher";

    private static final Duration STOP_TIME = Duration.ofSeconds(30);

    private final ProcessBuilder builder;
    private final Path log;
    private volatile @Nullable Process process;
    private boolean retired;

    public JavaProcess(List<String> arguments, Map<String, String> environment, Path log) {
        List<String> command = new ArrayList<>(arguments);
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        builder = new ProcessBuilder(command)
                // Not the user's folder, where an application.properties may lie.
                .directory(requireNonNull(log.getParent()).toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        // The user's shell may be set up for production.
        builder.environment().keySet().removeIf(name -> name.matches("(SPRING|SERVER|MANAGEMENT)_.*"));
        builder.environment().putAll(environment);
        this.log = log;
    }

    /** The arguments that run a class of our own class path, be that a list of jars or one of Boot's. */
    public static List<String> ownClass(Class<?> main) {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
        return main.getClassLoader() == ClassLoader.getSystemClassLoader()
                ? List.of("-cp", classPath, main.getName())
                : List.of("-cp", classPath, "-Dloader.main=" + main.getName(), BOOT_LAUNCHER);
    }

    @Override
    public synchronized void start() {
        Assert.state(!retired, "The stack has stopped.");
        if (!isAlive()) {
            Process started = Patience.unchecked(builder::start);
            process = started;
            Reaper.watch(started.toHandle());
        }
    }

    @Override
    public List<ProcessHandle> processes() {
        Process current = process;
        return current != null && current.isAlive() ? List.of(current.toHandle()) : List.of();
    }

    public boolean isAlive() {
        return !processes().isEmpty();
    }

    @Override
    public void kill() {
        Process current = process;
        if (current != null) {
            Patience.unchecked(current.destroyForcibly()::waitFor);
        }
    }

    @Override
    public void close() {
        Process current = process;
        if (current != null) {
            current.destroy();
            current.onExit()
                    .completeOnTimeout(current, STOP_TIME.toSeconds(), SECONDS)
                    .join();
            kill();
        }
    }

    /** Returns its exit code. */
    public int awaitExit() {
        return Patience.unchecked(requireNonNull(process)::waitFor);
    }

    /** From now on it cannot be started, whatever another thread is still up to. */
    synchronized void retire() {
        retired = true;
    }

    public String log() {
        return Patience.unchecked(() -> new String(Files.readAllBytes(log), UTF_8));
    }

    /** Throws an {@link IllegalStateException} with the end of the log, if the process has ended. */
    public void requireAlive() {
        if (!isAlive()) {
            List<String> lines =
                    log().lines().filter(line -> !line.startsWith("\t")).toList();
            String end = String.join("\n", lines.subList(Math.max(lines.size() - 15, 0), lines.size()));
            throw new IllegalStateException("A process has ended. " + log + " ends with:\n" + end);
        }
    }
}
