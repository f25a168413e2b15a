package dev.onceward.schema.store;

import dev.onceward.schema.Ids;
import dev.onceward.schema.database.Database;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The PostgreSQL channel on which processors name the commands that have ended. Only a hint: any may be lost. */
public final class WakeUps {
    static final String CHANNEL = "onceward_ended";

    /** A notification holds 7,999 bytes. */
    public static final int MAX_IDS = 200;

    private WakeUps() {}

    /** Inside a transaction, the listeners hear of it at the commit. */
    public static void send(Database database, List<UUID> ids) {
        database.change(
                "select pg_notify(?, ?)",
                CHANNEL,
                ids.stream().map(UUID::toString).collect(Collectors.joining(" ")));
    }

    static Stream<UUID> ids(String payload) {
        return Arrays.stream(payload.split(" ")).flatMap(id -> Ids.parse(id).stream());
    }
}
