package dev.onceward.systemtests.pack;

import dev.onceward.handler.CommandType;
import jakarta.validation.constraints.NotNull;

/** A command that behaves as a test tells it to. */
public record Probe(@NotNull Behaviour behaviour, String note) {
    public static final CommandType<Probe, Probe> SINGLE = type("probe");
    public static final CommandType<Probe, Probe> BATCHED = type("batched-probe");
    public static final CommandType<Probe, Probe> SCOPED = type("scoped-probe").requiringScope("probe:write");
    /** No processor of this release handles it, so it stays pending. */
    public static final CommandType<Probe, Probe> UNHANDLED = type("unhandled-probe");

    private static CommandType<Probe, Probe> type(String name) {
        return CommandType.of(name, "/" + name + "s", Probe.class, Probe.class);
    }
}
