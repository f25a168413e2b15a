package dev.onceward.schema.store;

import dev.onceward.schema.database.Database;
import tools.jackson.databind.JsonNode;

/** Lists the types that call a provider, for a restore, with the schema that a verdict's answer must fit. */
public final class ExternalTypeStore {

    private static final String REGISTER = """
            insert into onceward.external_types (type, answer_schema) values (:type, :schema)
            on conflict (type) do update set answer_schema = excluded.answer_schema
            returning type
            """;

    private final Database database;

    public ExternalTypeStore(Database database) {
        this.database = database;
    }

    public boolean register(String type, JsonNode answerSchema) {
        return database.sql(REGISTER)
                        .param("type", type)
                        .param("schema", answerSchema.toString())
                        .count()
                == 1;
    }
}
