package dev.onceward.bench.lab;

import dev.onceward.embedded.Patience;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Measures CPU use. Each watch method returns a supplier of the use since that method was called. */
final class Machine {
    private static final Path COUNTERS = Path.of("/proc/stat");
    private static final Duration GLANCE = Duration.ofMillis(100);
    private static final int MAX_GLANCES = 15;
    private static final double QUIET = 0.8;

    private Machine() {}

    /** In nanoseconds. */
    static LongSupplier watchCpu(Supplier<List<ProcessHandle>> processes) {
        Map<Long, Long> before = cpuNanos(processes.get());
        return () -> cpuNanos(processes.get()).entrySet().stream()
                .mapToLong(now -> Math.max(now.getValue() - before.getOrDefault(now.getKey(), 0L), 0))
                .sum();
    }

    /** The share of time spent idle or waiting for the disk. Only Linux tells; elsewhere it is NaN. */
    static DoubleSupplier watchIdle() {
        if (!Files.exists(COUNTERS)) {
            return () -> Double.NaN;
        }
        long[] before = ticks();
        return () -> {
            long[] now = ticks();
            return (double) (now[3] + now[4] - before[3] - before[4])
                    / (Arrays.stream(now).sum() - Arrays.stream(before).sum());
        };
    }

    /** Flushes the page cache, and waits briefly for JIT compilation and garbage collection to finish. */
    static void calmDown() {
        Patience.unchecked(() -> new ProcessBuilder("sync").start().waitFor());
        boolean busy = true;
        for (int glance = 0; busy && glance < MAX_GLANCES; glance++) {
            DoubleSupplier idle = watchIdle();
            Patience.pause(GLANCE);
            busy = idle.getAsDouble() < QUIET;
        }
    }

    // User, nice, system, idle, iowait, irq, softirq and steal.
    private static long[] ticks() {
        String allCores = Patience.unchecked(() -> Files.readAllLines(COUNTERS)).get(0);
        return Arrays.stream(allCores.split(" +"))
                .skip(1)
                .limit(8)
                .mapToLong(Long::parseLong)
                .toArray();
    }

    private static Map<Long, Long> cpuNanos(List<ProcessHandle> processes) {
        return processes.stream()
                .collect(Collectors.toMap(
                        ProcessHandle::pid,
                        process -> process.info()
                                .totalCpuDuration()
                                .orElse(Duration.ZERO)
                                .toNanos()));
    }
}
