package dev.onceward.dev.chaos;

import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A promise, with how often it was checked and how often it was broken. */
final class Guarantee {
    private final String name;
    private final LongAdder checked = new LongAdder();
    private final LongAdder breaches = new LongAdder();
    private volatile @Nullable String example;

    Guarantee(String name) {
        this.name = name;
    }

    void check(boolean held, Supplier<String> breach) {
        checked.increment();
        if (!held) {
            breaches.increment();
            example = breach.get();
        }
    }

    boolean held() {
        return breaches.sum() == 0;
    }

    @Override
    public String toString() {
        String line = String.format(Locale.ROOT, "%-62s %,10d %,9d", name, checked.sum(), breaches.sum());
        return example == null ? line : line + "\n    for example: " + example;
    }
}
