package dev.onceward.dev.chaos;

import dev.onceward.embedded.DatabaseAddress;
import dev.onceward.schema.database.Rows;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Compares the clients' history with the database. No constraint on orders prevents a duplicate, so one would show. */
record Audit(DatabaseAddress database, History history) {

    private static final String COMMANDS = """
            select id, convert_from(request, 'UTF8')::json ->> 'customerId' as number, state, convert_from(body, 'UTF8') as result
            from onceward.commands left join onceward.outcomes using (id)
            where type = 'create-order'
            """;

    List<Guarantee> guarantees() {
        var accepted = new Guarantee("Every command was acknowledged in the end");
        var noneLost = new Guarantee("Every acknowledged command is final (none lost)");
        var noneDoubled = new Guarantee("Each has exactly one order (none doubled)");
        var storedAsTold = new Guarantee("Each result that a client got is the stored one");

        var succeeded = new BitSet();
        stream(COMMANDS, row -> {
            int number = Integer.parseInt(row.getString("number"));
            String result = String.valueOf(row.getString("result"));
            if ("succeeded".equals(row.getString("state"))
                    && history.idOf(number).equals(Optional.of(Rows.id(row)))) {
                succeeded.set(number);
            }
            storedAsTold.check(history.agreesWith(number, result), () -> result);
        });
        int[] orders = new int[history.size()];
        stream("select customer_id, tenant from orders", row -> {
            int number = Integer.parseInt(row.getString("customer_id"));
            orders[number]++;
            history.callersApart.check(
                    row.getString("tenant")
                            .equals(history.keyOf(number).caller().tenant()),
                    () -> "the tenant of order " + number);
        });
        IntStream.range(0, history.size()).forEach(number -> {
            accepted.check(history.idOf(number).isPresent(), () -> "order " + number);
            boolean isFinal = succeeded.get(number);
            history.idOf(number).ifPresent(id -> noneLost.check(isFinal || history.wasForgotten(number), id::toString));
            noneDoubled.check(
                    orders[number] == (isFinal ? 1 : 0) || (orders[number] == 1 && history.wasForgotten(number)),
                    () -> orders[number] + " orders for customer " + number);
        });
        return List.of(
                accepted,
                noneLost,
                noneDoubled,
                history.oneAnswer,
                storedAsTold,
                history.otherBodyRefused,
                history.callersApart,
                history.onlyPromisedAnswers);
    }

    // The driver reads row by row only inside a transaction.
    private void stream(String sql, RowCallbackHandler rows) {
        DataSource source = database.dataSource();
        var jdbc = new JdbcTemplate(source);
        jdbc.setFetchSize(10_000);
        new TransactionTemplate(new JdbcTransactionManager(source))
                .executeWithoutResult(transaction -> jdbc.query(sql, rows));
    }
}
