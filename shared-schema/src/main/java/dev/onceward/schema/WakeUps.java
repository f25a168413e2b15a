package dev.onceward.schema;

import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The PostgreSQL channel on which processors name the commands that have ended. Only a hint: any may be lost. */
public final class WakeUps {
    public static final String CHANNEL = "onceward_ended";

    /** A notification holds 7,999 bytes. */
    public static final int MAX_IDS = 200;

    private WakeUps() {}

    public static String payload(List<UUID> ids) {
        return ids.stream().map(UUID::toString).collect(Collectors.joining(" "));
    }

    public static Stream<UUID> ids(String payload) {
        return Arrays.stream(payload.split(" ")).flatMap(id -> Ids.parse(id).stream());
    }
}
