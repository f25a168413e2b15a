package dev.onceward.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The machine's own {@code redis-server}, on loopback and with nothing on disk. */
public final class RedisServer implements Server {
    private final String port = Integer.toString(Ports.free());
    private @Nullable Process process;

    /** Switches the API's shield on, with this server. */
    public Launch shielding(Launch launch) {
        return launch.with("onceward.redis.enabled", true)
                .with("spring.data.redis.host", Ports.LOOPBACK)
                .with("spring.data.redis.port", port);
    }

    @Override
    public void start() {
        if (processes().isEmpty()) {
            process = Patience.unchecked(
                    new ProcessBuilder("redis-server", "--bind", Ports.LOOPBACK, "--port", port, "--save", "")
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)::start);
            processes().forEach(Reaper::watch);
            Patience.until(
                    "Redis to start", Duration.ofSeconds(30), () -> run("ping").equals("PONG"));
        }
    }

    /** What {@code redis-cli} prints for a command. */
    public String run(String... command) {
        List<String> line = Stream.concat(Stream.of("redis-cli", "-h", Ports.LOOPBACK, "-p", port), Stream.of(command))
                .toList();
        return Patience.unchecked(() ->
                new String(new ProcessBuilder(line).start().getInputStream().readAllBytes(), UTF_8).strip());
    }

    @Override
    public List<ProcessHandle> processes() {
        return Stream.ofNullable(process)
                .filter(Process::isAlive)
                .map(Process::toHandle)
                .toList();
    }

    @Override
    public void close() {
        kill();
    }
}
