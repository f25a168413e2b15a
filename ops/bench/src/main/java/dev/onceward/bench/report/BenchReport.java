package dev.onceward.bench.report;

import dev.onceward.bench.lab.Lab;
import dev.onceward.bench.lab.OrderAudit;
import dev.onceward.bench.lab.Standings;
import dev.onceward.embedded.Patience;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Gathers what a row finds, and prints and saves it when the row ends. */
public final class BenchReport {
    private static final String TABLES = "results.md";
    private static final String CHART = "orders.svg";

    private final Path folder;
    private final Lab lab;
    private final String machine;
    private final List<Finding> summary = new ArrayList<>();
    private final List<String> sections = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final List<String> paragraphs = new ArrayList<>();
    private final List<String> checks = new ArrayList<>();
    private boolean rowIsSound = true;
    private boolean allAreSound = true;

    public BenchReport(Path folder, Lab lab) {
        this.folder = folder;
        this.lab = lab;
        machine = Finding.text(
                "%d cores for everything, the load included. JDK %d, PostgreSQL %d with fsync on.",
                Runtime.getRuntime().availableProcessors(),
                Runtime.version().feature(),
                lab.servers.postgres.address().count("select current_setting('server_version_num')::int / 10000"));
    }

    public void add(Finding finding) {
        findings.add(finding);
    }

    /** Adds its table, and returns it. */
    public Standings show(Standings standings) {
        paragraphs.add(Markdown.of(standings).strip());
        return standings;
    }

    public void say(String format, Object... figures) {
        paragraphs.add(Finding.text(format, figures).strip());
    }

    public void check(OrderAudit audit) {
        check(audit.isSound(), audit.sentence());
    }

    /** If it does not hold, the row's figures are void and the run fails. */
    public void check(boolean holds, String sentence) {
        checks.add("- " + (holds ? "" : "**Failed:** ") + sentence);
        rowIsSound &= holds;
    }

    public void chart(String title, Standings standings) {
        save(CHART, Chart.of(title, machine, standings));
    }

    public void endRow(String name, Duration took) {
        if (!rowIsSound) {
            findings.replaceAll(Finding::voided);
        }
        if (findings.isEmpty() && !rowIsSound) {
            findings.add(Finding.withoutTarget(name, "None").voided());
        }
        if (!checks.isEmpty()) {
            paragraphs.add(String.join("\n", checks));
        }
        String section = "## " + name + "\n\n" + String.join("\n\n", paragraphs) + "\n";
        System.out.printf("%n%s%n%s%nThat took %d s.%n%n", section, Markdown.of(findings), took.toSeconds());
        sections.add(section);
        summary.addAll(findings);
        allAreSound &= rowIsSound;
        List.of(findings, paragraphs, checks).forEach(List::clear);
        rowIsSound = true;
        save(TABLES, head() + "\n" + String.join("\n", sections));
    }

    /** Prints the summary, and returns whether every check held. */
    public boolean end() {
        System.out.println(head() + "\nAll tables are in " + folder.resolve(TABLES));
        return allAreSound;
    }

    private String head() {
        String method = Finding.text(
                "Figures are medians of turns of %d s%s. After each turn the system's backlog is worked off, its tables"
                        + " are vacuumed and a checkpoint is made, which is the CPU time called tidying. Each row starts"
                        + " on empty tables.",
                lab.pace.turn().toSeconds(), lab.pace.quick() ? ", in a quick run, so they are rough" : "");
        return String.join(
                "\n\n",
                "# Benchmark",
                String.join(" ", machine, method, String.join(" ", lab.remarks()))
                        .strip(),
                Markdown.of(summary));
    }

    private void save(String file, String content) {
        Patience.unchecked(() -> Files.writeString(folder.resolve(file), content));
    }
}
