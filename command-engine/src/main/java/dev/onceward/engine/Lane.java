package dev.onceward.engine;

import java.util.List;

/** The queues and workers of one command type, so that a slow type holds up no other. */
interface Lane extends AutoCloseable {

    void add(List<Job> jobs);

    @Override
    void close();
}
