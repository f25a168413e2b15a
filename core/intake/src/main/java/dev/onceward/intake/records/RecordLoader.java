package dev.onceward.intake.records;

import dev.onceward.intake.records.BatchLoader.Asked;
import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.store.RecordStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds records by id and by key, in batches. */
public final class RecordLoader implements AutoCloseable {

    private final BatchLoader<UUID, Optional<CommandRecord>> byId;
    private final BatchLoader<ScopedKey, Optional<CommandRecord>> byKey;
    private final BatchLoader<CommandRecord, Optional<CommandRecord>> again;

    public RecordLoader(RecordStore store) {
        byId = loader(
                "look-up by id", id -> id, CommandRecord::id, (ids, found) -> store.findByIds(ids.keySet(), found));
        byKey = loader(
                "look-up by key",
                key -> key,
                CommandRecord::key,
                (keys, found) -> store.findByKeys(keys.keySet(), found));
        again = loader("look-up of states", CommandRecord::id, CommandRecord::id, store::refresh);
    }

    /** Whoever's it is: the caller of this checks that. */
    public CompletableFuture<Optional<CommandRecord>> find(UUID id) {
        return byId.ask(id);
    }

    public List<CompletableFuture<Optional<CommandRecord>>> findAll(List<UUID> ids) {
        return byId.askAll(ids);
    }

    public CompletableFuture<Optional<CommandRecord>> find(ScopedKey key) {
        return byKey.ask(key);
    }

    /** The record as it stands now. One that is gone has been purged, or rolled back, and stays as it was known. */
    public CompletableFuture<CommandRecord> latest(CommandRecord known) {
        return again.ask(known).thenApply(found -> found.orElse(known));
    }

    /** Reads only what can have changed. */
    public List<CompletableFuture<Optional<CommandRecord>>> refresh(List<CommandRecord> known) {
        return again.askAll(known);
    }

    @Override
    public void close() {
        List.of(byId, byKey, again).forEach(BatchLoader::close);
    }

    /** Several requests for one record share one look-up. */
    private static <Q, N> BatchLoader<Q, Optional<CommandRecord>> loader(
            String job,
            Function<Q, N> nameOfQuestion,
            Function<CommandRecord, N> nameOfRecord,
            BiConsumer<Map<N, Q>, Consumer<CommandRecord>> statement) {
        return new BatchLoader<>(job, Long.MAX_VALUE, question -> 0, batch -> {
            Map<N, List<Asked<Q, Optional<CommandRecord>>>> askers =
                    batch.stream().collect(Collectors.groupingBy(asked -> nameOfQuestion.apply(asked.question())));
            Map<N, Q> distinct = new HashMap<>();
            askers.forEach((name, alike) -> distinct.put(name, alike.get(0).question()));
            statement.accept(
                    distinct,
                    record -> askers.getOrDefault(nameOfRecord.apply(record), List.of())
                            .forEach(asked -> asked.answer().complete(Optional.of(record))));
            batch.forEach(asked -> asked.answer().complete(Optional.empty()));
        });
    }
}
