package dev.onceward.dev.insurer;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the insurer really did, whatever it answered. It is kept in memory. */
public final class Ledger {

    /**
     * A quote, a policy or a payment.
     *
     * @param shownFrom until then, look-ups do not return it
     */
    public record Entry(String reference, String path, String number, Mischief mischief, Instant shownFrom) {}

    private final Map<String, List<Entry>> byReference = new HashMap<>();
    private final Map<String, Integer> requests = new HashMap<>();

    public synchronized List<Entry> entries(Object reference) {
        return List.copyOf(byReference.getOrDefault(reference.toString(), List.of()));
    }

    public synchronized List<Entry> all() {
        return byReference.values().stream().flatMap(List::stream).toList();
    }

    /** How many POSTs came with the reference, whatever became of them. */
    public synchronized int requests(Object reference) {
        return requests.getOrDefault(reference.toString(), 0);
    }

    synchronized void noteRequest(String reference) {
        requests.merge(reference, 1, Integer::sum);
    }

    public synchronized void add(Entry entry) {
        byReference
                .computeIfAbsent(entry.reference(), first -> new ArrayList<>())
                .add(entry);
    }
}
