package dev.onceward.embedded;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;

/** Waits for something that another process does. */
public final class Patience {
    private static final Duration PAUSE = Duration.ofMillis(100);

    private Patience() {}

    /** Throws an {@link IllegalStateException} that names what did not happen in time. */
    public static void until(String what, Duration limit, BooleanSupplier condition) {
        long deadline = System.nanoTime() + limit.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new IllegalStateException("Waited " + limit.toSeconds() + " s in vain for " + what + ".");
            }
            pause(PAUSE);
        }
    }

    public static void pause(Duration time) {
        unchecked(() -> {
            Thread.sleep(time.toMillis());
            return true;
        });
    }

    /** For scripts, where any failure ends the run. */
    public static <T> T unchecked(Callable<T> step) {
        try {
            return step.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new IllegalStateException(e.toString(), e);
        }
    }
}
