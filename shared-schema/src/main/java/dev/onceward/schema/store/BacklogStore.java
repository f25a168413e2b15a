package dev.onceward.schema.store;

import dev.onceward.schema.database.Database;
import java.util.Map;
import java.util.stream.Collectors;

/** Counts what tenants have unfinished. */
public final class BacklogStore {
    private static final String COUNT = """
            select tenant, count(*) as commands, sum(request_bytes) as bytes from onceward.unfinished
            group by tenant
            having count(*) >= :commands or sum(request_bytes) >= :bytes
            """;

    /** A number of commands, and the size of their requests. */
    public record Usage(long commands, long bytes) {
        public static final Usage NONE = new Usage(0, 0);

        public Usage plus(Usage more) {
            return new Usage(commands + more.commands, bytes + more.bytes);
        }
    }

    private final Database database;

    public BacklogStore(Database database) {
        this.database = database;
    }

    /** The usage of the tenants that have reached either figure. */
    public Map<String, Usage> tenantsAbove(Usage least) {
        return database
                .sql(COUNT)
                .param("commands", least.commands())
                .param("bytes", least.bytes())
                .list(row ->
                        Map.entry(row.getString("tenant"), new Usage(row.getLong("commands"), row.getLong("bytes"))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
