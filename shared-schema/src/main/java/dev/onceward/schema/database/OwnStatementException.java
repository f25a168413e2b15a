package dev.onceward.schema.database;

import java.sql.SQLException;
import org.springframework.jdbc.UncategorizedSQLException;

/** The failure of one of Onceward's statements, as opposed to a handler's. */
public final class OwnStatementException extends UncategorizedSQLException {
    public OwnStatementException(SQLException cause) {
        super("Onceward", null, cause);
    }
}
