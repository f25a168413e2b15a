package dev.onceward.api.http;

import dev.onceward.runtime.background.WaitingOrder;
import dev.onceward.runtime.http.BodyLimits;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/** What all open requests may hold together. When it is used up, a request whose body is slow to arrive gives way. */
public final class Capacity {
    final WaitingOrder<BodyArrival> arriving = new WaitingOrder<>();
    private final Semaphore requests;
    private final Semaphore bodyBytes;

    public Capacity(int requests, int bodyBytes) {
        this.requests = new Semaphore(requests);
        this.bodyBytes = new Semaphore(bodyBytes);
    }

    boolean tryEnter() {
        return take(requests, 1);
    }

    boolean tryHold(int bytes) {
        return take(bodyBytes, bytes);
    }

    void release(int places, int bytes) {
        requests.release(places);
        bodyBytes.release(bytes);
    }

    private boolean take(Semaphore scarce, int amount) {
        while (!scarce.tryAcquire(amount)) {
            Optional<BodyArrival> slowest = arriving.takeLongest(BodyLimits.SLOW_ARRIVAL);
            if (slowest.isEmpty()) {
                return false;
            }
            slowest.get().giveUp();
        }
        return true;
    }
}
