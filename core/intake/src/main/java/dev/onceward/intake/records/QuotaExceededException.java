package dev.onceward.intake.records;

/** A new key from a tenant that has too much unfinished. Nothing was stored. */
public final class QuotaExceededException extends RuntimeException {
    QuotaExceededException() {
        super(null, null, false, false);
    }
}
