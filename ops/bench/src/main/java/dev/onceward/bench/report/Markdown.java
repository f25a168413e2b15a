package dev.onceward.bench.report;

import static dev.onceward.bench.report.Finding.text;

import dev.onceward.bench.lab.Standings;
import dev.onceward.bench.lab.Turn;
import java.util.List;
import java.util.stream.Collectors;

/** The report's tables. */
public final class Markdown {

    private Markdown() {}

    public static String table(List<String> headings, List<List<String>> rows) {
        return row(headings) + "|---".repeat(headings.size()) + "|\n"
                + rows.stream().map(Markdown::row).collect(Collectors.joining());
    }

    static String of(List<Finding> findings) {
        return table(
                List.of("Work", "Target", "Figure", "Verdict"),
                findings.stream()
                        .map(it -> List.of(it.work(), it.target(), it.figure(), it.verdict().words))
                        .toList());
    }

    /** The medians. The ratio is the first line's rate to each line's. */
    static String of(Standings standings) {
        return table(
                List.of(
                        "System",
                        "A second",
                        "Lowest to highest",
                        "Ratio",
                        "p50 ms",
                        "p99 ms",
                        "CPU microseconds each",
                        "Machine idle"),
                standings.names().stream().map(name -> line(standings, name)).toList());
    }

    private static List<String> line(Standings standings, String name) {
        var rates = standings.of(name).stream().mapToDouble(Turn::rate).summaryStatistics();
        String cpu = standings.of(name).get(0).cpuMicros().keySet().stream()
                .map(process -> process + " "
                        + figure(
                                "%,.1f",
                                standings.median(name, turn -> turn.cpuMicros().getOrDefault(process, 0.0))))
                .collect(Collectors.joining(", "));
        return List.of(
                name,
                figure("%,.0f", standings.rate(name)),
                text("%,.0f to %,.0f", rates.getMin(), rates.getMax()),
                figure("%.2f", standings.rate(standings.names().get(0)) / standings.rate(name)),
                figure("%,.2f", standings.median(name, Turn::p50)),
                figure("%,.2f", standings.median(name, Turn::p99)),
                cpu,
                figure("%.0f%%", 100 * standings.median(name, Turn::idle)));
    }

    private static String figure(String format, double value) {
        return Double.isFinite(value) ? text(format, value) : "";
    }

    private static String row(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
