package dev.onceward.bench.report;

import java.math.BigDecimal;
import java.util.Locale;

/** One line of the summary: a figure beside its target. */
public record Finding(String work, String target, String figure, Verdict verdict) {

    /** How a figure stands to its target. */
    public enum Verdict {
        MET("met"),
        SHORT("**short**"),
        NOT_COMPARED("not compared"),
        NO_TARGET(""),
        VOID("**void: a check failed**");

        final String words;

        Verdict(String words) {
            this.words = words;
        }
    }

    /** A rate that must be at least so many times another, which is NaN if it was not measured. */
    public static Finding faster(String work, double times, String other, double ours, double theirs) {
        return ratio(work, "At least", times, other, ours, theirs, "%,.0f", "a second", ours >= times * theirs);
    }

    /** A latency that must be at most so many times another, which is NaN if it was not measured. */
    public static Finding sooner(String work, double times, String other, double ours, double theirs) {
        return ratio(work, "At most", times, other + "'s", ours, theirs, "%,.2f", "ms", ours <= times * theirs);
    }

    public static Finding of(String work, String target, boolean met, String format, Object... figures) {
        return new Finding(work, target, text(format, figures), met ? Verdict.MET : Verdict.SHORT);
    }

    public static Finding withoutTarget(String work, String format, Object... figures) {
        return new Finding(work, "", text(format, figures), Verdict.NO_TARGET);
    }

    Finding voided() {
        return new Finding(work, target, figure, Verdict.VOID);
    }

    public static String text(String format, Object... figures) {
        return String.format(Locale.ROOT, format, figures);
    }

    private static Finding ratio(
            String work,
            String bound,
            double times,
            String other,
            double ours,
            double theirs,
            String number,
            String unit,
            boolean met) {
        String multiple = BigDecimal.valueOf(times).stripTrailingZeros().toPlainString() + " times ";
        String target = bound + " " + (times == 1 ? "equal to " : multiple) + other;
        return Double.isNaN(theirs)
                ? new Finding(work, target, text(number, ours) + " " + unit, Verdict.NOT_COMPARED)
                : of(
                        work,
                        target,
                        met,
                        "%.2f: " + number + " against " + number + " " + unit,
                        ours / theirs,
                        ours,
                        theirs);
    }
}
