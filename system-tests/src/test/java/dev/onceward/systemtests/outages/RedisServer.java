package dev.onceward.systemtests.outages;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Server;
import java.util.List;
import java.util.stream.Stream;

/** A real {@code redis-server} on loopback, which keeps nothing on disk. */
final class RedisServer implements Server {
    final int port = Ports.free();
    private Process process;

    RedisServer() {
        start();
    }

    @Override
    public void start() {
        if (processes().isEmpty()) {
            process = Patience.unchecked(() -> new ProcessBuilder(
                            "redis-server", "--bind", Ports.LOOPBACK, "--port", "" + port, "--save", "")
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start());
            eventually(() -> assertThat(run("ping")).isEqualTo("PONG"));
        }
    }

    String run(String... command) {
        List<String> line = Stream.concat(
                        Stream.of("redis-cli", "-h", Ports.LOOPBACK, "-p", "" + port), Stream.of(command))
                .toList();
        return Patience.unchecked(() ->
                new String(new ProcessBuilder(line).start().getInputStream().readAllBytes(), UTF_8).strip());
    }

    @Override
    public List<ProcessHandle> processes() {
        return process != null && process.isAlive() ? List.of(process.toHandle()) : List.of();
    }

    @Override
    public void close() {
        kill();
    }
}
