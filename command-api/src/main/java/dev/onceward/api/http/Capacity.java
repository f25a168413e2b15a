package dev.onceward.api.http;

import java.util.concurrent.Semaphore;

/** What all open requests may hold together. Waiters may take only a part of it, so they cannot crowd out the rest. */
public final class Capacity {
    final Semaphore bodyBytes;

    private final Semaphore requests;
    private final Semaphore waiters;

    public Capacity(int requests, int waiters, int bodyBytes) {
        this.requests = new Semaphore(requests);
        this.waiters = new Semaphore(waiters);
        this.bodyBytes = new Semaphore(bodyBytes);
    }

    boolean tryEnter(boolean waits) {
        if (waits && !waiters.tryAcquire()) {
            return false;
        }
        boolean entered = requests.tryAcquire();
        if (waits && !entered) {
            waiters.release();
        }
        return entered;
    }

    void leave(boolean waited) {
        requests.release();
        if (waited) {
            waiters.release();
        }
    }
}
