package dev.onceward.bench.baseline;

import java.util.concurrent.CompletableFuture;

/** All that differs between two baselines. */
interface OrderStore {

    /** Is called on the request's thread, and may block it. */
    CompletableFuture<Reply> place(OrderRequest request);

    /** Sizes its own thread pool for that many concurrent requests, and returns the database connections needed. */
    default int runAtOnce(int requests) {
        return requests;
    }
}
