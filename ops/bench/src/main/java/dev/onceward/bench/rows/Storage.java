package dev.onceward.bench.rows;

import static dev.onceward.bench.baseline.Baseline.DBOS;
import static dev.onceward.bench.baseline.Baseline.DIRECT;
import static dev.onceward.bench.baseline.Baseline.TEXTBOOK;
import static dev.onceward.bench.report.Finding.text;

import dev.onceward.bench.lab.Contender;
import dev.onceward.bench.lab.Lab;
import dev.onceward.bench.lab.OncewardContender;
import dev.onceward.bench.lab.Tables;
import dev.onceward.bench.report.BenchReport;
import dev.onceward.bench.report.Finding;
import dev.onceward.bench.report.Markdown;
import java.util.ArrayList;
import java.util.List;

/** The bytes on disk for each order, by table and index. */
record Storage(Lab lab, BenchReport report) {
    private static final int TARGET_BYTES = 900;
    private static final double MIB = 1024 * 1024;

    private static final String PARTS = """
            select relname, pg_table_size(oid) from pg_class
            where oid = ?::regclass or oid in (select indexrelid from pg_index where indrelid = ?::regclass)
            order by relkind desc, relname
            """;

    private record Part(String name, long bytes) {}

    /** Places orders first. */
    void run() {
        lab.oncewardAnd(DIRECT, TEXTBOOK, DBOS).forEach(system -> system.turn(lab.fullLoad(), lab.pace.allTurns()));
        weigh();
    }

    /** Takes the tables as they are. */
    void weigh() {
        lab.oncewardAnd(DIRECT, TEXTBOOK, DBOS).forEach(this::weigh);
    }

    private void weigh(Contender system) {
        Tables tables = system.tables();
        long orders = tables.count("select count(*) from orders");
        List<List<String>> lines = new ArrayList<>();
        long stored = 0;
        long reusable = 0;
        for (String table : tables.names()) {
            boolean empty = tables.isEmpty(table);
            for (Part part : parts(tables, table)) {
                if (empty) {
                    reusable += part.bytes();
                } else {
                    stored += part.bytes();
                    lines.add(List.of("`" + part.name() + "`", text("%,.0f", (double) part.bytes() / orders)));
                }
            }
        }
        double each = (double) stored / orders;
        report.say(
                "%s stores %,.0f bytes an order, over %,d orders. Tables that are empty at rest hold %,.1f MiB more,"
                        + " which is used again.",
                system.name(), each, orders, reusable / MIB);
        report.say("%s", Markdown.table(List.of("Table or index", "Bytes an order"), lines));
        if (system.name().equals(OncewardContender.NAME)) {
            report.add(Finding.of(
                    "Storage, the order's own rows included",
                    "At most " + TARGET_BYTES + " bytes an order",
                    each <= TARGET_BYTES,
                    "%,.0f bytes",
                    each));
        }
    }

    private static List<Part> parts(Tables tables, String table) {
        return tables.jdbc()
                .sql(PARTS)
                .params(table, table)
                .query((row, number) -> new Part(row.getString(1), row.getLong(2)))
                .list();
    }
}
