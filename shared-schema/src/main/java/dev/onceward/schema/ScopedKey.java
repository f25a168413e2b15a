package dev.onceward.schema;

import dev.onceward.handler.Caller;
import dev.onceward.runtime.json.Sha256;
import java.sql.ResultSet;
import java.sql.SQLException;

/** An idempotency key with its scope. No two records have the same one. */
public record ScopedKey(Caller caller, String type, String key) {
    /** Reads the columns {@code tenant}, {@code subject}, {@code type} and {@code key}. */
    public static ScopedKey from(ResultSet row) throws SQLException {
        var caller = new Caller(row.getString("tenant"), row.getString("subject"));
        return new ScopedKey(caller, row.getString("type"), row.getString("key"));
    }

    /** No part can hold NUL, so no two keys give the same text to hash. */
    public byte[] digest() {
        return Sha256.of(String.join("\0", caller.tenant(), caller.subject(), type, key));
    }
}
