package dev.onceward.runtime.failures;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Ends one of our own services when it has run out of memory, so that its supervisor starts it again. Any thread may
 * have died by then, and the process would live on without answering. An application's JVM is its own, and is left alone.
 */
public final class OutOfMemoryExit {
    // As for -XX:+ExitOnOutOfMemoryError, which a jar cannot set for itself.
    private static final int EXIT_CODE = 3;
    private static final int MAX_CAUSES = 16;
    private static final byte[] LAST_WORDS = "Out of memory. The service exits.\n".getBytes(UTF_8);

    private static volatile boolean armed;

    private OutOfMemoryExit() {}

    public static void arm() {
        armed = true;

        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            exitIfCauseOf(failure);
            LoggerFactory.getLogger(OutOfMemoryExit.class)
                    .error("The thread {} ended", thread.getName(), Failures.withoutMessages(failure));
        });
    }

    /** For whoever catches an error and goes on. It allocates nothing. */
    public static void exitIfCauseOf(@Nullable Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; armed && cause != null && depth < MAX_CAUSES; depth++) {
            if (cause instanceof OutOfMemoryError) {
                System.err.write(LAST_WORDS, 0, LAST_WORDS.length);
                Runtime.getRuntime().halt(EXIT_CODE);
            }
            cause = cause.getCause();
        }
    }
}
