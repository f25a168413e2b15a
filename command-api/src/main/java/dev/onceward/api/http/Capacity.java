package dev.onceward.api.http;

import java.util.concurrent.Semaphore;

/** What all open requests may hold together. Waiters have their own share, so they cannot crowd out the rest. */
public final class Capacity {
    final Semaphore requests;
    final Semaphore waiters;
    final Semaphore bodyBytes;

    public Capacity(int requests, int waiters, int bodyBytes) {
        this.requests = new Semaphore(requests);
        this.waiters = new Semaphore(waiters);
        this.bodyBytes = new Semaphore(bodyBytes);
    }
}
