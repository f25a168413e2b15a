package dev.onceward.testkit;

import dev.onceward.handler.CommandHandler;
import dev.onceward.handler.ExternalHandler;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.aopalliance.intercept.MethodInterceptor;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.core.InfrastructureProxy;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Ends the engine's "process" at a chosen step: from then on, nothing that it does reaches the database. */
final class PowerSwitch {

    /** Not a database error, which the engine would wait out. */
    static final class Crash extends RuntimeException {
        Crash() {
            super("The test kit crashed the engine here", null, false, false);
        }
    }

    private final AtomicInteger stepsLeft = new AtomicInteger();
    private volatile @Nullable String crashedAt;

    /** Runs the work, and crashes it at its nth step. Returns the name of that step, if it came so far. */
    Optional<String> crashAt(int step, Runnable work) {
        stepsLeft.set(step);
        try {
            work.run();
        } catch (Crash expected) {
            // The caller reads which step it was.
        } finally {
            stepsLeft.set(0);
        }
        Optional<String> where = Optional.ofNullable(crashedAt);
        crashedAt = null;
        return where;
    }

    DataSource wire(DataSource real) {
        // Spring looks through such a proxy, so the engine still joins the application's transactions.
        class Wired extends DelegatingDataSource implements InfrastructureProxy {
            Wired() {
                super(real);
            }

            @Override
            public Connection getConnection() throws SQLException {
                requirePower();
                return real.getConnection();
            }

            @Override
            public Object getWrappedObject() {
                return real;
            }
        }
        return new Wired();
    }

    PlatformTransactionManager wire(PlatformTransactionManager real) {
        return new PlatformTransactionManager() {
            @Override
            public TransactionStatus getTransaction(@Nullable TransactionDefinition definition) {
                requirePower();
                return real.getTransaction(definition);
            }

            @Override
            public void commit(TransactionStatus status) {
                try {
                    pass("before a commit");
                } catch (Crash crash) {
                    real.rollback(status);
                    throw crash;
                }
                TransactionSynchronizationManager.registerSynchronization(new AfterCommit());
                try {
                    real.commit(status);
                } catch (Crash afterCommit) {
                    // The engine would log it as a failed hook. Its next step finds the power off.
                }
            }

            @Override
            public void rollback(TransactionStatus status) {
                real.rollback(status);
            }
        };
    }

    CommandHandler<?, ?> wire(CommandHandler<?, ?> real) {
        if (!(real instanceof ExternalHandler)) {
            return real;
        }
        var proxy = new ProxyFactory(real);
        proxy.addAdvice((MethodInterceptor) invocation -> {
            String name = invocation.getMethod().getName();
            if (!name.equals("call") && !name.equals("lookUp")) {
                return invocation.proceed();
            }
            pass("before " + name);
            Object report = invocation.proceed();
            pass("after " + name);
            return report;
        });
        proxy.setInterfaces(ExternalHandler.class);
        return (CommandHandler<?, ?>) proxy.getProxy();
    }

    /** Comes before the handler's own hooks, which a crash loses. */
    private final class AfterCommit implements TransactionSynchronization {
        @Override
        public int getOrder() {
            return HIGHEST_PRECEDENCE;
        }

        @Override
        public void afterCommit() {
            try {
                pass("after a commit");
            } catch (Crash crash) {
                // The throw skips the other afterCommit hooks, but Spring would still run listeners after completion.
                TransactionSynchronizationManager.clearSynchronization();
                TransactionSynchronizationManager.initSynchronization();
                throw crash;
            }
        }
    }

    private void pass(String step) {
        if (stepsLeft.get() > 0 && stepsLeft.decrementAndGet() == 0) {
            crashedAt = step;
        }
        requirePower();
    }

    private void requirePower() {
        if (crashedAt != null) {
            throw new Crash();
        }
    }
}
