package dev.onceward.runtime.background;

import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs when something starts to fail and when it works again, and not each failure in between. */
public final class OutageLog {
    private static final Logger log = LoggerFactory.getLogger(OutageLog.class);

    private final String subject;
    private final AtomicBoolean failing = new AtomicBoolean();

    /** @param subject as it would follow "The" */
    public OutageLog(String subject) {
        this.subject = subject;
    }

    public void failed(String why) {
        if (failing.compareAndSet(false, true)) {
            log.warn("The {} is failing: {}", subject, why);
        }
    }

    public void worked() {
        if (failing.get() && failing.compareAndSet(true, false)) {
            log.info("The {} works again", subject);
        }
    }
}
