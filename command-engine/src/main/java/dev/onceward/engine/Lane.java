package dev.onceward.engine;

import java.util.List;

/** The queues and workers of one command type, so that a slow type holds up no other. */
interface Lane extends AutoCloseable {

    void add(List<Job> jobs);

    /** Does what its workers would, on the caller's thread. */
    void runHere(List<Job> jobs);

    /** Comes before any lane is closed, so that no call starts while another lane is being waited for. */
    default void stopStarting() {}

    @Override
    void close();
}
