package dev.onceward.handler;

/**
 * A pack's Flyway migrations. Declared as a bean, they run at start after Onceward's own, in the same transaction.
 * A file {@code indexes/NAME.ddl} beside them, with {@code create index concurrently NAME}, runs in the background.
 *
 * @param pack names the history table, {@code <pack>_schema_history}
 * @param location a Flyway location outside {@code db/migration}, where the application's own Flyway would find it
 */
public record Migrations(String pack, String location) {}
