package dev.onceward.bench.rows;

import dev.onceward.bench.lab.Lab;
import dev.onceward.bench.lab.OncewardContender;
import dev.onceward.bench.lab.Standings;
import dev.onceward.bench.report.BenchReport;
import dev.onceward.bench.report.Finding;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import dev.onceward.embedded.Stack;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/** The time from starting a service until it is ready. */
record StartUp(Lab lab, BenchReport report) {

    void run() {
        try (var fresh = OncewardContender.apart(lab.servers, "startup")) {
            report.say("The API's first start migrates an empty database, and the processor's creates the topic.");
            time("the API", () -> fresh.startApi(fresh.launch));
            time("the processor", () -> fresh.startProcessor(fresh.launch));
            Service api = fresh.startApi(fresh.launch).awaitReady();
            time("the console", () -> fresh.start("console", signingInAt(api, fresh.launch), this::startConsole));
            timeGateway(fresh, api);
        }
    }

    private Service startConsole(Launch launch) {
        return lab.servers.stack.startConsole(launch, Ports.free());
    }

    // The console does not start without a provider. Nobody signs in, so any address of ours will do.
    private static Launch signingInAt(Service any, Launch launch) {
        String client = "spring.security.oauth2.client.";
        for (String uri : List.of("authorization-uri", "token-uri", "jwk-set-uri")) {
            launch = launch.with(client + "provider.onceward." + uri, any.address());
        }
        return launch.with(client + "registration.onceward.client-id", "bench")
                .with(client + "registration.onceward.client-secret", "unused");
    }

    private void timeGateway(OncewardContender fresh, Service api) {
        List<String> program;
        try {
            program = List.of("-jar", Stack.execJar("ops/gateway").toString());
        } catch (IllegalStateException notBuilt) {
            report.say(
                    "The gateway is left out. Build it with `./mvnw -Dquick -DskipTests -pl ops/gateway -am package`.");
            return;
        }
        Launch launch = fresh.launch.with("onceward.gateway.api", api.address());
        time(
                "the gateway",
                () -> fresh.start(
                        "gateway", launch, how -> lab.servers.stack.start("gateway", program, how, Ports.free())));
    }

    private void time(String service, Supplier<Service> start) {
        double first = secondsUntilReady(start);
        double again = Standings.median(DoubleStream.generate(() -> secondsUntilReady(start))
                .limit(lab.pace.rounds())
                .toArray());
        report.add(Finding.withoutTarget("Start-up of " + service, "%.1f s, and %.1f s the first time", again, first));
    }

    private static double secondsUntilReady(Supplier<Service> start) {
        long since = System.nanoTime();
        try (Service service = start.get().awaitReady()) {
            return (System.nanoTime() - since) / 1e9;
        }
    }
}
