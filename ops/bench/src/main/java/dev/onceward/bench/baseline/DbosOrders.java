package dev.onceward.bench.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.dbos.transact.DBOS;
import dev.dbos.transact.config.DBOSConfig;
import dev.dbos.transact.context.WorkflowOptions;
import dev.dbos.transact.txstep.JdbcStepFactory;
import dev.dbos.transact.workflow.Workflow;
import dev.onceward.handler.Caller;
import dev.onceward.orders.CreateOrder;
import dev.onceward.orders.CreateOrderHandler;
import java.sql.Connection;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** DBOS: a workflow of one transactional step, called on the request's thread. It compares no fingerprints. */
final class DbosOrders implements OrderStore, AutoCloseable {
    // For its listener and its pollers.
    private static final int OWN_CONNECTIONS = 2;

    /** DBOS intercepts calls through an interface. */
    public interface Placing {
        String place(String tenant, String subject, String key, CreateOrder order);
    }

    /** The workflow. */
    public record InOneStep(JdbcStepFactory steps, DataSource dataSource, CreateOrderHandler handler)
            implements Placing {

        @Override
        @Workflow
        public String place(String tenant, String subject, String key, CreateOrder order) {
            return steps.txStep(
                    (Connection connection) -> {
                        // So that the handler writes on the step's connection.
                        TransactionSynchronizationManager.bindResource(dataSource, new ConnectionHolder(connection));
                        try {
                            return new String(
                                    OrderRequest.write(handler, new Caller(tenant, subject), key, order), UTF_8);
                        } finally {
                            TransactionSynchronizationManager.unbindResource(dataSource);
                        }
                    },
                    "write");
        }
    }

    private final DBOS dbos;
    private final Placing workflow;

    DbosOrders(DataSource dataSource, CreateOrderHandler handler) {
        dbos = new DBOS(DBOSConfig.defaults("bench").withAppVersion("1").withDataSource(dataSource));
        workflow = dbos.registerProxy(
                Placing.class, new InOneStep(new JdbcStepFactory(dbos, dataSource), dataSource, handler));
        dbos.launch();
    }

    @Override
    public CompletableFuture<Reply> place(OrderRequest request) {
        Caller caller = request.caller();
        String id = String.join("/", request.key(), caller.tenant(), caller.subject());
        try (var named = new WorkflowOptions(id).setContext()) {
            String result = workflow.place(caller.tenant(), caller.subject(), request.key(), request.order());
            return completedFuture(Reply.created(result.getBytes(UTF_8)));
        }
    }

    @Override
    public int runAtOnce(int requests) {
        return requests + OWN_CONNECTIONS;
    }

    @Override
    public void close() {
        dbos.close();
    }
}
