package dev.onceward.bench.report;

import static dev.onceward.bench.report.Finding.text;

import dev.onceward.bench.lab.Standings;
import dev.onceward.bench.lab.Turn;
import java.util.Comparator;
import java.util.List;

/** Rates as bars, the first line's in colour. It has no background, and its colours stand out on white and on black. */
final class Chart {
    private static final int TOP = 58;
    private static final int ROW = 36;
    private static final int LONGEST_BAR = 430;

    private static final String FRAME = """
            <svg xmlns="http://www.w3.org/2000/svg" width="720" height="%1$d" viewBox="0 0 720 %1$d" role="img" \
            font-family="system-ui, Helvetica, Arial, sans-serif" font-size="15" fill="#727b86">
              <title>%2$s</title>
              <text y="20" font-size="17" font-weight="600">%2$s</text>
              <text y="41" font-size="13">%3$s</text>
            %4$s</svg>
            """;
    private static final String BAR = """
              <g transform="translate(0 %d)" fill="%s">
                <text x="88" y="18" text-anchor="end" font-weight="600">%s</text>
                <rect x="100" width="%d" height="26" rx="3"/>
                <text x="%d" y="18" font-weight="600">%,.0f<tspan dx="10" font-size="13" font-weight="400">\
            p99 %,.0f ms</tspan></text>
              </g>
            """;

    private Chart() {}

    static String of(String title, String subtitle, Standings standings) {
        List<String> fastestFirst = standings.names().stream()
                .sorted(Comparator.comparingDouble(standings::rate).reversed())
                .toList();
        var bars = new StringBuilder();
        for (int i = 0; i < fastestFirst.size(); i++) {
            String name = fastestFirst.get(i);
            long width = Math.round(LONGEST_BAR * standings.rate(name) / standings.rate(fastestFirst.get(0)));
            bars.append(text(
                    BAR,
                    TOP + i * ROW,
                    name.equals(standings.names().get(0)) ? "#2a78e4" : "#727b86",
                    name,
                    width,
                    width + 110,
                    standings.rate(name),
                    standings.median(name, Turn::p99)));
        }
        return text(FRAME, TOP + fastestFirst.size() * ROW, title, subtitle, bars);
    }
}
