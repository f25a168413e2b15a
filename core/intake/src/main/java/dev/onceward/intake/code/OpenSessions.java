package dev.onceward.intake.code;

import java.util.stream.Stream;
import org.hibernate.engine.spi.SessionImplementor;
import org.hibernate.resource.jdbc.spi.LogicalConnectionImplementor;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ClassUtils;

/**
 * With open-in-view, Hibernate keeps a request's connection after its transactions have ended. Requests that wait for us
 * with theirs would use up the pool that we need to answer them.
 */
public final class OpenSessions {
    private static final boolean HAS_HIBERNATE = Stream.of(
                    "org.hibernate.Session", "org.springframework.orm.jpa.EntityManagerHolder")
            .allMatch(name -> ClassUtils.isPresent(name, OpenSessions.class.getClassLoader()));

    private OpenSessions() {}

    /** Gives this thread's idle connections back. A session takes another when it next needs one. */
    public static void releaseConnections() {
        if (HAS_HIBERNATE && !TransactionSynchronizationManager.isActualTransactionActive()) {
            TransactionSynchronizationManager.getResourceMap().values().forEach(WithHibernate::release);
        }
    }

    private static final class WithHibernate {
        static void release(Object resource) {
            if (resource instanceof EntityManagerHolder holder
                    && holder.getEntityManager().getDelegate() instanceof SessionImplementor session
                    && !session.isTransactionInProgress()) {
                LogicalConnectionImplementor connection =
                        session.getJdbcCoordinator().getLogicalConnection();
                if (connection.isPhysicallyConnected()
                        && !connection.getResourceRegistry().hasRegisteredResources()) {
                    connection.manualDisconnect();
                }
            }
        }
    }
}
