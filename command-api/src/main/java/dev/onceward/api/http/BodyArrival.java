package dev.onceward.api.http;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.onceward.runtime.background.WaitingOrder;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** How much of a request's body has arrived. The request is ended if the body pauses, or if others need its place. */
final class BodyArrival {
    // Shorter than the container's own limit, which closes the connection without an answer.
    private static final Duration MAX_PAUSE = Duration.ofSeconds(10);

    private enum Stage {
        UNTOUCHED,
        ARRIVING,
        READ
    }

    private final WaitingOrder<BodyArrival> all;
    private final Runnable tooSlow;
    private volatile Stage stage;
    private volatile @Nullable CompletableFuture<Boolean> nextBytes;

    BodyArrival(boolean isRead, WaitingOrder<BodyArrival> all, Runnable tooSlow) {
        stage = isRead ? Stage.READ : Stage.UNTOUCHED;
        this.all = all;
        this.tooSlow = tooSlow;
    }

    boolean isUntouched() {
        return stage == Stage.UNTOUCHED;
    }

    boolean isRead() {
        return stage == Stage.READ;
    }

    void start(boolean holdsPlace) {
        stage = Stage.ARRIVING;
        if (holdsPlace) {
            all.add(this);
        }
        awaitNextBytes();
    }

    /** Starts the limit on a pause afresh. */
    void awaitNextBytes() {
        stopTimer();
        var next = new CompletableFuture<Boolean>().orTimeout(MAX_PAUSE.toSeconds(), SECONDS);
        nextBytes = next;
        next.exceptionally(timeout -> {
            giveUp();
            return false;
        });
    }

    void giveUp() {
        tooSlow.run();
    }

    void finish() {
        stopWaiting();
        stage = Stage.READ;
    }

    void stopWaiting() {
        if (stage == Stage.ARRIVING) {
            all.remove(this);
            stopTimer();
        }
    }

    private void stopTimer() {
        CompletableFuture<Boolean> timer = nextBytes;
        if (timer != null) {
            timer.complete(true);
        }
    }
}
