package dev.onceward.intake.records;

import dev.onceward.schema.CommandRecord;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.Submission;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Where a request gets its record: in a batch that commits by itself, or in the caller's own transaction. */
public interface Records {
    /**
     * Completes with a new record, or with the one that an earlier request made under the key.
     *
     * @param waits whether the caller is going to wait for the outcome
     */
    CompletableFuture<Admission> admit(Submission submission, boolean waits);

    CompletableFuture<Optional<CommandRecord>> find(ScopedKey key);

    /** For a request that may make no record. If it is a retry, its record answers it all the same. */
    default CompletableFuture<Admission> existingOr(ScopedKey key, Supplier<RuntimeException> refusal) {
        return find(key).thenApply(found -> new Admission(found.orElseThrow(refusal), false));
    }
}
