package dev.onceward.console.records;

import dev.onceward.console.access.Operator;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.NamedStatement;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tenant and the type to which a query is limited. Null means any. */
record Scope(
        Database database,
        @Nullable String tenant,
        @Nullable String type) {

    static Scope of(Operator operator, Database database) {
        return new Scope(database, operator.tenant(), null);
    }

    boolean isEverything() {
        return tenant == null && type == null;
    }

    /** In the statement, {@code IN_SCOPE} stands for the conditions on {@code tenant} and {@code type}. */
    <T> List<T> query(String statement, Database.RowReader<T> reader, Map<String, ?> parameters) {
        // Separate SQL for each combination, as PostgreSQL cannot use an index for "is null or equals" conditions.
        String sql = statement.replace(
                "IN_SCOPE", (tenant == null ? "true" : "tenant = :tenant") + (type == null ? "" : " and type = :type"));
        NamedStatement scoped = database.sql(sql).param("tenant", tenant).param("type", type);
        parameters.forEach(scoped::param);
        return scoped.list(reader);
    }
}
