package dev.onceward.engine.dispatch;

import java.util.List;

/** The queues and workers of one command type, so that a slow type holds up no other. */
public interface TypeExecutor extends AutoCloseable {

    void add(List<Job> jobs);

    /** Does what its workers would, on the caller's thread. */
    void runHere(List<Job> jobs);

    /** Comes before any executor is closed, so that no call starts while another executor is being waited for. */
    default void stopStarting() {}

    @Override
    void close();
}
