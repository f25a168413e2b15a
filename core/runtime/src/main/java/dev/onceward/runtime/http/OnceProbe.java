package dev.onceward.runtime.http;

/** The headers by which a gateway asks the API, with OPTIONS, whether a keyed POST to a path is safe to repeat. */
public final class OnceProbe {
    public static final String QUESTION = "Onceward-Probe";
    public static final String ANSWER = "Onceward-Takes-Effect-Once";

    private OnceProbe() {}
}
