package dev.onceward.engine.transaction;

import static java.util.Objects.requireNonNull;

import dev.onceward.handler.Command;
import dev.onceward.runtime.tracing.TraceHeaders;
import dev.onceward.schema.store.ClaimStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * The records that a transaction has locked.
 *
 * @param unreadable those whose request does not bind to this release's payload class, with the reason
 * @param traces of the commands that have one
 */
public record Claimed<P>(List<Command<P>> commands, Map<UUID, String> unreadable, Map<UUID, TraceHeaders> traces) {

    static <P> Claimed<P> bind(List<ClaimStore.Claim> claims, Class<P> payloadClass) {
        List<Command<P>> commands = new ArrayList<>();
        Map<UUID, String> unreadable = new HashMap<>();
        Map<UUID, TraceHeaders> traces = new HashMap<>();
        for (ClaimStore.Claim claim : claims) {
            Command<byte[]> raw = claim.command();
            StoredRequest<P> request = StoredRequest.read(raw.payload(), payloadClass);
            P payload = request.payload();
            if (payload == null) {
                unreadable.put(raw.id(), requireNonNull(request.misfit()));
                continue;
            }
            commands.add(new Command<>(raw.id(), raw.caller(), raw.key(), raw.acceptedAt(), raw.attempt(), payload));
            if (!claim.trace().isEmpty()) {
                traces.put(raw.id(), claim.trace());
            }
        }
        return new Claimed<>(Collections.unmodifiableList(commands), unreadable, traces);
    }

    public Claimed<P> without(Set<UUID> ids) {
        if (ids.isEmpty()) {
            return this;
        }
        Map<UUID, TraceHeaders> traced = new HashMap<>(traces);
        traced.keySet().removeAll(ids);
        return new Claimed<>(
                commands.stream().filter(command -> !ids.contains(command.id())).toList(), unreadable, traced);
    }

    public int size() {
        return commands.size() + unreadable.size();
    }
}
