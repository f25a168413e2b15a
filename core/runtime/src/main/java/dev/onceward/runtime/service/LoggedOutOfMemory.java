package dev.onceward.runtime.service;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import dev.onceward.runtime.failures.OutOfMemoryExit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;

/** Notices an out-of-memory error that Tomcat or Netty has caught, as they log it and go on. */
final class LoggedOutOfMemory extends TurboFilter {
    static void watch() {
        ((LoggerContext) LoggerFactory.getILoggerFactory()).addTurboFilter(new LoggedOutOfMemory());
    }

    @Override
    public FilterReply decide(
            Marker marker, Logger logger, Level level, String format, Object[] arguments, @Nullable Throwable failure) {
        OutOfMemoryExit.exitIfCauseOf(failure);
        return FilterReply.NEUTRAL;
    }
}
