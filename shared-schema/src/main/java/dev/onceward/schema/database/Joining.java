package dev.onceward.schema.database;

/** Whose transaction our statements join. Keeping another's settings apart from ours costs time, so it is done only where needed. */
public enum Joining {
    /** One in which only our own statements have run. */
    OWN,
    /** One in which we hold a claim, and a handler may have set a role or a search path since. */
    HANDLER,
    /** One that the application has set up, whose settings must all stay. */
    APPLICATION
}
