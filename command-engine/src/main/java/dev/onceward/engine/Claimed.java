package dev.onceward.engine;

import dev.onceward.handler.Command;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * The records that a transaction has locked.
 *
 * @param unreadable those whose request does not bind to this release's payload class, with the reason
 * @param traceparents of the commands that have one
 */
record Claimed<P>(List<Command<P>> commands, Map<UUID, String> unreadable, Map<UUID, String> traceparents) {

    Claimed<P> without(Set<UUID> ids) {
        if (ids.isEmpty()) {
            return this;
        }
        Map<UUID, String> traced = new HashMap<>(traceparents);
        traced.keySet().removeAll(ids);
        return new Claimed<>(
                commands.stream().filter(command -> !ids.contains(command.id())).toList(), unreadable, traced);
    }

    int size() {
        return commands.size() + unreadable.size();
    }
}
