package dev.onceward.bench.baseline;

/** A design that Onceward is compared with. */
public enum Baseline {
    DIRECT("Direct"),
    TEXTBOOK("Textbook"),
    DBOS("DBOS"),
    FLOOR("HTTP floor");

    /** Tells {@link BaselineService} which one to be. */
    public static final String SETTING = "bench.baseline";

    /** Followed by a number, it sets how many requests a baseline works on at once. */
    public static final String POOL_PATH = "/pool/";

    private final String title;

    Baseline(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
