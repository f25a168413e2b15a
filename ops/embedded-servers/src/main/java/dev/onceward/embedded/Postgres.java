package dev.onceward.embedded;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.Assert;

/** A real PostgreSQL that keeps its commits and asks for a password. */
public final class Postgres implements Server {
    public static final String USER = "postgres";

    /** The file that makes a server start as a standby. */
    public static final String STANDBY_SIGNAL = "standby.signal";

    private final Path data;
    private final Path log;
    private final int port = Ports.free();
    private final String password;
    private @Nullable EmbeddedPostgres running;
    private boolean retired;

    Postgres(Path folder, String name, Path log) {
        data = folder.resolve(name);
        this.log = log;
        Path passwordFile = folder.resolve("postgres.password");
        password = Patience.unchecked(() -> Files.readString(
                Files.exists(passwordFile)
                        ? passwordFile
                        : Files.writeString(passwordFile, UUID.randomUUID().toString())));
    }

    public int port() {
        return port;
    }

    /** Its own database, {@code postgres}. */
    public DatabaseAddress address() {
        return new DatabaseAddress("jdbc:postgresql://" + Ports.LOOPBACK + ":" + port + "/postgres", USER, password);
    }

    @Override
    public synchronized void start() {
        Assert.state(!retired, "The stack has stopped.");
        if (running != null) {
            return;
        }
        var toLog = ProcessBuilder.Redirect.appendTo(log.toFile());
        // Not a shared temporary folder, where another user could put the binaries that we run.
        Path binaries = Path.of(System.getProperty("user.home"), ".cache", "onceward");
        try {
            running = EmbeddedPostgres.builder()
                    .setOverrideWorkingDirectory(binaries.toFile())
                    .setDataDirectory(data)
                    .setCleanDataDirectory(false)
                    .setRegisterShutdownHook(false)
                    .setPGStartupWait(Duration.ofMinutes(2))
                    .setOutputRedirector(toLog)
                    .setErrorRedirector(toLog)
                    .setPort(port)
                    .setLocaleConfig("locale", "C")
                    .setConnectConfig("password", password)
                    // The library turns these two off.
                    .setServerConfig("fsync", "on")
                    .setServerConfig("synchronous_commit", "on")
                    .setServerConfig("listen_addresses", Ports.LOOPBACK)
                    .setServerConfig("unix_socket_directories", "")
                    .setServerConfig("shared_buffers", "512MB")
                    .setServerConfig("max_wal_size", "2GB")
                    .start();
            postmaster().ifPresent(Reaper::watch);
            if (!Files.exists(data.resolve(STANDBY_SIGNAL))) {
                demandPassword();
            }
        } catch (IOException e) {
            throw new IllegalStateException("PostgreSQL did not start; see " + log + ". " + e.getMessage(), e);
        }
    }

    @Override
    public List<ProcessHandle> processes() {
        return postmaster().stream()
                .flatMap(postmaster -> Stream.concat(Stream.of(postmaster), postmaster.children()))
                .toList();
    }

    /** Twice: until the postmaster is stopped, it may fork a child that the first list lacks. */
    @Override
    public void freeze() {
        Server.super.freeze();
        Server.super.freeze();
    }

    @Override
    public synchronized void kill() {
        // A postmaster that is killed cannot tell the children that it has just forked.
        freeze();
        Server.super.kill();
        close();
    }

    @Override
    public synchronized void close() {
        EmbeddedPostgres stopping = running;
        if (stopping == null) {
            return;
        }
        List<ProcessHandle> processes = processes();
        thaw();
        try {
            stopping.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // The library gives up after five seconds, which a last checkpoint can outlast.
        Patience.until(
                "PostgreSQL to stop",
                Duration.ofMinutes(1),
                () -> !Files.exists(pidFile()) || processes.stream().noneMatch(ProcessHandle::isAlive));
        processes.forEach(Reaper::forget);
        running = null;
    }

    /** Changes a setting of the whole server. Open sessions heed it from their next statement on. */
    public void set(String setting, String value) {
        JdbcClient jdbc = address().jdbc();
        jdbc.sql("alter system set " + setting + " = '" + value + "'").update();
        jdbc.sql("select pg_reload_conf()").query().singleValue();
    }

    public Path data() {
        return data;
    }

    synchronized void retire() {
        retired = true;
    }

    // A fresh cluster trusts every user of the machine, as a superuser.
    private void demandPassword() throws IOException {
        JdbcClient jdbc = address().jdbc();
        jdbc.sql("alter role " + USER + " password '" + password + "'").update();
        Files.writeString(
                data.resolve("pg_hba.conf"), "host all,replication all " + Ports.LOOPBACK + "/32 scram-sha-256\n");
        jdbc.sql("select pg_reload_conf()").query().singleValue();
    }

    private Optional<ProcessHandle> postmaster() {
        try {
            return running == null
                    ? Optional.empty()
                    : ProcessHandle.of(
                            Long.parseLong(Files.readAllLines(pidFile()).get(0)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private Path pidFile() {
        return data.resolve("postmaster.pid");
    }
}
