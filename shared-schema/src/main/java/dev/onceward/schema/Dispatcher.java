package dev.onceward.schema;

import java.util.List;

/** Takes the messages of commands whose records have committed. The relay makes up for any that it drops. */
@FunctionalInterface
public interface Dispatcher {
    /** Must not block. */
    void dispatch(List<CommandMessage> messages);
}
