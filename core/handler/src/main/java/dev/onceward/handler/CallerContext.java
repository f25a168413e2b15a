package dev.onceward.handler;

/**
 * Sets up what your code expects of a thread, such as the tenant for Hibernate or the user for an auditor. Declare one as
 * a bean. A transaction then holds the commands of one caller only, also for a {@link BatchHandler}.
 */
@FunctionalInterface
public interface CallerContext {
    /**
     * Wraps every step of a handler, outside its transaction's begin, flush, commit and hooks. It must run the work once,
     * on this thread and in no transaction of its own, and clean up in a {@code finally}. It may be called any number of
     * times for one command. A throw before the work counts as a failure of that step.
     */
    void runAs(Caller caller, Runnable work);
}
