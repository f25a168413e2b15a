package dev.onceward.bench.load;

/** How a client sends its request, and which statuses it expects. */
public enum Manner {
    /** A POST that waits for its result. */
    WAIT(true, 201, 201),
    /** A POST that is done once it is accepted. */
    ACCEPT(false, 201, 202),
    /** A POST, and then a plain GET after each pause, until the command has succeeded. */
    POLL(false, 201, 202),
    /** A POST with the key of a final command. */
    RETRY(true, 200, 200),
    /** A POST with a key that others send too. */
    RACE(true, 200, 201),
    /** A GET of a command's status. */
    LOOK_UP(false, 200, 200);

    final boolean waits;
    private final int lowest;
    private final int highest;

    Manner(boolean waits, int lowest, int highest) {
        this.waits = waits;
        this.lowest = lowest;
        this.highest = highest;
    }

    boolean expects(int status) {
        return status >= lowest && status <= highest;
    }
}
