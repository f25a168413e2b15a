package dev.onceward.console.actions;

import dev.onceward.schema.database.Database;
import java.util.UUID;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Keeps processors and other operators off a command between a look at it and a change. */
final class Locks {
    // A console that freezes must not hold a processor up.
    private static final String LIMIT_TIME = """
            select set_config('statement_timeout', '3s', true),
                   set_config('idle_in_transaction_session_timeout', '5s', true)
            """;

    // Processors lock the unfinished row. A command that has ended has only the other.
    private static final String RECORD = "select from onceward.commands where id = ? for no key update";
    private static final String PROGRESS = "select from onceward.unfinished where id = ? for no key update";

    private final Database database;
    private final TransactionTemplate transactions;

    Locks(Database database) {
        this.database = database;
        transactions = new TransactionTemplate(new DataSourceTransactionManager(database.dataSource()));
    }

    /** Runs the work in one transaction, which it rolls back if the work throws. */
    void holding(UUID id, Runnable work) {
        transactions.executeWithoutResult(transaction -> {
            database.change(LIMIT_TIME);
            database.change(RECORD, id);
            database.change(PROGRESS, id);
            work.run();
        });
    }
}
