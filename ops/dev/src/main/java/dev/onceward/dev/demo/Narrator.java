package dev.onceward.dev.demo;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.onceward.runtime.background.Threads;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;

/** Prints the demo's progress, and remembers whether every check held. */
final class Narrator {
    private final ScheduledExecutorService ticker =
            Executors.newSingleThreadScheduledExecutor(Threads.named("narrator"));
    private boolean allHeld = true;

    void scene(String title) {
        System.out.println("\n" + title);
    }

    /** Prints a dot each second while the step runs. */
    void step(String doing, Runnable step) {
        System.out.print("        " + doing + " ");
        System.out.flush();
        Future<?> dots = ticker.scheduleAtFixedRate(() -> System.out.print("."), 0, 1, SECONDS);
        try {
            step.run();
        } finally {
            dots.cancel(false);
            System.out.println();
        }
    }

    @SuppressWarnings("AnnotateFormatMethod")
    void check(boolean held, String finding, Object... figures) {
        allHeld &= held;
        System.out.println((held ? "  ok    " : "  FAIL  ") + String.format(Locale.ROOT, finding, figures));
    }

    boolean allHeld() {
        return allHeld;
    }
}
