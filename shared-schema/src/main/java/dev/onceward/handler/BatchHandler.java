package dev.onceward.handler;

import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Handles many commands, of many tenants, with a few statements. This is the fast path. */
public non-sealed interface BatchHandler<P, R> extends CommandHandler<P, R> {

    /**
     * Runs in the one Spring transaction that holds these commands' claims and stores their outcomes. It must write
     * nothing for a command that it rejects. A throw undoes the whole batch, which then runs again in smaller parts,
     * so a command may be seen several times; only one that fails alone loses an attempt.
     *
     * @return an outcome for each command, by its id
     */
    Map<UUID, Outcome<R>> handle(List<Command<P>> commands);
}
