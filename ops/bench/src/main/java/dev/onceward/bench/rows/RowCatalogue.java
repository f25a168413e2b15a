package dev.onceward.bench.rows;

import dev.onceward.bench.lab.Lab;
import dev.onceward.bench.report.BenchReport;
import java.time.Duration;
import java.util.Set;
import org.springframework.core.NestedExceptionUtils;

/**
 * Runs the chosen rows, one after the other.
 *
 * @param records how many the row {@code stored} stores
 */
public record RowCatalogue(Lab lab, BenchReport report, Set<Row> chosen, int records) {

    /** A row that breaks down is void, and the others still run. */
    public void run() {
        for (Row row : Row.values()) {
            if (chosen.contains(row) && !(row == Row.STORAGE && chosen.contains(Row.ORDERS))) {
                System.out.println("Measuring " + row);
                long start = System.nanoTime();
                attempt(step(row));
                attempt(() -> lab.checkAndClear().forEach(report::check));
                if (lab.servers.stack.isClosed()) {
                    return;
                }
                report.endRow(row.toString(), Duration.ofNanos(System.nanoTime() - start));
            }
        }
    }

    private Runnable step(Row row) {
        return switch (row) {
            case ORDERS -> this::ordersAndTheirStorage;
            case STORAGE -> new Storage(lab, report)::run;
            case STEADY -> new Completing(lab, report)::atAFixedRate;
            case FEW -> new Completing(lab, report)::withFewClients;
            case SINGLE -> new Completing(lab, report)::withOneClient;
            case POLLING -> new Completing(lab, report)::byPolling;
            case ACCEPT -> new Answering(lab, report)::accepting;
            case RETRY -> new Answering(lab, report)::retries;
            case STATUS -> new Answering(lab, report)::statuses;
            case DRAIN -> new Backlogs(lab, report)::draining;
            case REPLAY -> new Backlogs(lab, report)::replaying;
            case STORED -> new FullDatabase(lab, report, records)::run;
            case CALLERS -> new AwkwardWork(lab, report)::manyCallers;
            case STORM -> new AwkwardWork(lab, report)::aStormOnOneKey;
            case LARGE -> new AwkwardWork(lab, report)::largeOrders;
            case PLAIN -> new Completing(lab, report)::withAPlainHandler;
            case CONTROLLER -> new InAnApplication(lab, report)::throughAController;
            case MEMORY -> new Memory(lab, report)::run;
            case SUBMIT -> new InAnApplication(lab, report)::fromCode;
            case CLIENT -> new Tools(lab, report)::javaClient;
            case REPLAY_COMMAND -> new Tools(lab, report)::replayCommand;
            case STARTUP -> new StartUp(lab, report)::run;
            case SHIELD -> new Shielding(lab, report)::run;
            case RECOVERY -> new Recovery(lab, report)::afterKills;
            case BACKLOG -> new Recovery(lab, report)::ofABacklog;
            case FAILING -> new Isolation(lab, report)::fromFailingOrders;
            case PROVIDER -> new Isolation(lab, report)::fromAProvider;
        };
    }

    // If both rows are chosen, the storage row measures the orders that the orders row has just placed.
    private void ordersAndTheirStorage() {
        new Completing(lab, report).atFullLoad();
        if (chosen.contains(Row.STORAGE)) {
            new Storage(lab, report).weigh();
        }
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            report.check(false, NestedExceptionUtils.getMostSpecificCause(e).toString());
        }
    }
}
