package dev.onceward.schema.database;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.namedparam.MapSqlParameterSource;
import org.springframework.jdbc.core.namedparam.NamedParameterUtils;
import org.springframework.jdbc.core.namedparam.ParsedSql;

/** One of our statements, with parameters such as {@code :id}. A name that is used twice is sent twice. */
public final class NamedStatement {
    private record Parsed(ParsedSql names, String positional) {}

    private static final Map<String, Parsed> PARSED = new ConcurrentHashMap<>();

    private final Database database;
    private final Parsed parsed;
    private final MapSqlParameterSource parameters = new MapSqlParameterSource();

    NamedStatement(Database database, String sql) {
        this.database = database;
        parsed = PARSED.computeIfAbsent(
                sql,
                text -> new Parsed(
                        NamedParameterUtils.parseSqlStatement(text),
                        NamedParameterUtils.parseSqlStatementIntoString(text)));
    }

    public NamedStatement param(String name, @Nullable Object value) {
        parameters.addValue(name, value);
        return this;
    }

    public <T> List<T> list(Database.RowReader<T> reader) {
        return database.query(
                parsed.positional(), reader, NamedParameterUtils.buildValueArray(parsed.names(), parameters, null));
    }

    /** For a statement that always gives one row. */
    public <T> T single(Database.RowReader<T> reader) {
        return list(reader).get(0);
    }

    public <T> Optional<T> optional(Database.RowReader<T> reader) {
        return list(reader).stream().findFirst();
    }

    /** For a statement that returns a row for each one that it changed. */
    public int count() {
        return list(row -> true).size();
    }
}
