package dev.onceward.engine;

import dev.onceward.handler.Command;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.core.JacksonException;

/**
 * The records that a transaction has locked.
 *
 * @param unreadable those whose request does not bind to this release's payload class, with the reason
 * @param traceparents of the commands that have one
 */
record Claimed<P>(List<Command<P>> commands, Map<UUID, JacksonException> unreadable, Map<UUID, String> traceparents) {

    int size() {
        return commands.size() + unreadable.size();
    }
}
