package dev.onceward.embedded;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.util.Assert;
import org.springframework.util.FileSystemUtils;

/** The processes that share one folder. They all end when it is closed, and when this process ends. */
public final class Stack implements AutoCloseable {
    private final Path folder;
    private final Path logs;
    private final boolean temporary;
    private final List<String> jvmOptions;
    private final FileChannel lock;
    private final LocalIssuer issuer;
    private final Deque<JavaProcess> services = new ArrayDeque<>();
    private final List<JavaProcess> brokers = new ArrayList<>();
    private final List<Postgres> databases = new ArrayList<>();
    private boolean closed;

    /** A stack whose data is deleted at its end. */
    public static Stack temporary(List<String> jvmOptions) {
        return Patience.unchecked(
                () -> new Stack(Files.createTempDirectory("onceward-"), Path.of("logs"), true, jvmOptions));
    }

    /** The same, with logs that outlast it. */
    public static Stack temporary(List<String> jvmOptions, Path logs) {
        return Patience.unchecked(
                () -> new Stack(Files.createTempDirectory("onceward-"), logs.toAbsolutePath(), true, jvmOptions));
    }

    public static Stack keptIn(Path folder, List<String> jvmOptions) {
        return Patience.unchecked(() -> new Stack(folder.toAbsolutePath(), Path.of("logs"), false, jvmOptions));
    }

    private Stack(Path folder, Path logs, boolean temporary, List<String> jvmOptions) throws IOException {
        this.folder = folder;
        this.temporary = temporary;
        this.jvmOptions = jvmOptions;
        this.logs = Files.createDirectories(folder.resolve(logs));
        // It holds a signing key and a password.
        PrivateFolder.make(folder);
        lock = FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        Assert.state(
                lock.tryLock() != null,
                "Another stack is running on " + folder + ". Stop it, or choose another folder.");
        issuer = new LocalIssuer(folder);
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    public Path folder() {
        return folder;
    }

    public Path logs() {
        return logs;
    }

    /** Waits for a close that is under way. */
    public synchronized boolean isClosed() {
        return closed;
    }

    public LocalIssuer issuer() {
        return issuer;
    }

    /** Returns when it takes connections. */
    public synchronized Postgres startPostgres() {
        Postgres started = newPostgres("postgres");
        started.start();
        return started;
    }

    /** A further server, for the caller to fill with data and start. */
    public synchronized Postgres addPostgres() {
        return newPostgres("postgres-" + (databases.size() + 1));
    }

    /** Returns at once. */
    public synchronized KafkaCluster startKafka(int size) {
        requireOpen();
        KafkaCluster cluster = Patience.unchecked(() -> new KafkaCluster(folder, logs, size, jvmOptions));
        brokers.addAll(cluster.brokers());
        cluster.brokers().forEach(JavaProcess::start);
        return cluster;
    }

    public Service startApi(Launch launch) {
        return startApi(launch, Ports.free());
    }

    public Service startApi(Launch launch, int port) {
        return start("api", jar("command-api", launch), launch, port);
    }

    public Service startProcessor(Launch launch) {
        return start("processor", jar("command-processor", launch), launch, -1);
    }

    public Service startConsole(Launch launch, int port) {
        return start("console", jar("ops/console", launch), launch, port);
    }

    /** Starts any Boot application, and returns at once. */
    public synchronized Service start(String name, List<String> program, Launch launch, int port) {
        requireOpen();
        int managementPort = Ports.free();
        Map<String, String> environment = new HashMap<>(launch.environment());
        environment.putAll(issuer.environment());
        environment.putAll(Map.of(
                "SERVER_ADDRESS",
                Ports.LOOPBACK,
                "SERVER_PORT",
                Integer.toString(port),
                "MANAGEMENT_SERVER_ADDRESS",
                Ports.LOOPBACK,
                "MANAGEMENT_SERVER_PORT",
                Integer.toString(managementPort)));
        // Tomcat leaves folders behind when it is killed.
        List<String> own = List.of("-Xmx512m", "-Djava.io.tmpdir=" + scratch());
        List<String> arguments = Stream.of(jvmOptions, own, launch.jvmOptions(), program, launch.arguments())
                .flatMap(List::stream)
                .toList();
        Path log = logs.resolve(name + "-" + (services.size() + 1) + ".log");
        var service = new Service(arguments, environment, log, port, managementPort);
        services.push(service);
        service.start();
        return service;
    }

    /** The file that a module of the checkout builds. */
    public static Path execJar(String module) {
        Path checkout = Path.of(System.getProperty("onceward.checkout", "."))
                .toAbsolutePath()
                .normalize();
        Path jar = checkout.resolve(module + "/target/" + Path.of(module).getFileName() + "-exec.jar");
        Assert.state(Files.exists(jar), jar + " is missing. Run this through ./onceward, in a checkout.");
        return jar;
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        for (Collection<JavaProcess> tier : List.of(services, brokers)) {
            tier.forEach(JavaProcess::retire);
            if (!temporary) {
                tier.forEach(process -> process.processes().forEach(ProcessHandle::destroy));
            }
            tier.forEach(temporary ? JavaProcess::kill : JavaProcess::close);
        }
        databases.forEach(Postgres::retire);
        databases.forEach(Postgres::close);
        Patience.unchecked(() -> {
            lock.close();
            return FileSystemUtils.deleteRecursively(temporary ? folder : scratch());
        });
    }

    // Boot's other launcher adds the jars that -Dloader.path names, such as a user's own pack.
    private static List<String> jar(String module, Launch launch) {
        boolean extended = launch.jvmOptions().stream().anyMatch(option -> option.startsWith("-Dloader.path="));
        String jar = execJar(module).toString();
        return extended ? List.of("-cp", jar, JavaProcess.BOOT_LAUNCHER) : List.of("-jar", jar);
    }

    private Postgres newPostgres(String name) {
        requireOpen();
        var server = new Postgres(folder, name, logs.resolve(name + ".log"));
        databases.add(server);
        return server;
    }

    private Path scratch() {
        return Patience.unchecked(() -> Files.createDirectories(folder.resolve("tmp")));
    }

    private void requireOpen() {
        Assert.state(!closed, "The stack has stopped.");
    }
}
