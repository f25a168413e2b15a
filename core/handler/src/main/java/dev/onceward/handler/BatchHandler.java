package dev.onceward.handler;

import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Handles many commands, of many tenants, with a few statements. This is the fast path. */
public non-sealed interface BatchHandler<P, R> extends CommandHandler<P, R> {

    /**
     * Runs in the one Spring transaction that holds these commands' claims and stores their outcomes. If it
     * rejects some, the transaction rolls back and it runs again without those, so nothing that it wrote for them stays.
     * A throw undoes the whole batch, which then runs again in smaller parts. So a command may be seen several times, and
     * only one that fails alone loses an attempt.
     *
     * @return an outcome for each command, by its id
     */
    Map<UUID, Outcome<R>> handle(List<Command<P>> commands);
}
