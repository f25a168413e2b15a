package dev.onceward.bench.baseline;

import java.util.concurrent.CompletableFuture;

/** All that differs between two baselines. */
interface OrderStore {

    /** Is called on the request's thread, and may block it. */
    CompletableFuture<Reply> place(OrderRequest request);

    /** Fits its own threads to that many of the front's, and returns how many connections all of them need. */
    default int runAtOnce(int requests) {
        return requests;
    }
}
