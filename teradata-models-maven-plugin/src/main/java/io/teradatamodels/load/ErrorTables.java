package io.teradatamodels.load;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.files.RawLines;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.Batch;
import io.teradatamodels.warehouse.DataDictionary;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A load's two error tables, and the rejects that go into them with their raw text. */
final class ErrorTables implements AutoCloseable {
    private static final int PAGE_ROWS = 2000;
    private static final int LONGEST_TEXT = 20_000;
    private static final int SHOWN = 5;
    private static final List<Catalog.Column> COLUMNS = List.of(
            new Catalog.Column(new Name("run_date"), SqlType.Simple.DATE),
            text("file_path", 1024),
            new Catalog.Column(new Name("line_number"), SqlType.Integral.INTEGER),
            text("reason", 24),
            text("cause", WorkTable.LONGEST_CAUSE),
            text("raw_text", LONGEST_TEXT),
            text(LoadLog.RUN_ID.text(), 36));

    private final Job job;
    private final Load load;
    private final List<RelationName> tables;
    private final SortedMap<Long, Diagnostic> shown = new TreeMap<>();
    private final Map<Integer, RawLines> open = new HashMap<>();
    private long copied = -1;

    /** Creates the tables if they are missing, or if they are to be dropped first. */
    ErrorTables(Job job, Load load, LoadTables names, boolean drop) {
        this.job = job;
        this.load = load;
        this.tables = List.of(names.firstErrors(), names.secondErrors());
        for (RelationName table : tables) {
            boolean exists = LoadTables.exists(job, table, LoadLog.RUN_ID);
            if (exists && drop) {
                job.work().drop(table);
            }
            if (!exists || drop) {
                job.work()
                        .create(
                                table,
                                DataDictionary.ObjectKind.TABLE,
                                "CREATE MULTISET TABLE " + table.quoted()
                                        + COLUMNS.stream()
                                                .map(column -> column.name() + " "
                                                        + column.type().sql())
                                                .collect(joining(", ", " (", ")"))
                                        + " PRIMARY INDEX (line_number)");
            }
        }
    }

    /** Forgets an earlier attempt's rejects from the lines that will be read again. */
    void forget(List<LogEntry> from) {
        job.session()
                .execute(tables.stream()
                        .map(table -> "DELETE FROM " + table.quoted() + " WHERE run_date = DATE '"
                                + job.compilation().run().date() + "' AND ("
                                + from.stream()
                                        .map(entry -> "(file_path = " + SqlText.literal(entry.file())
                                                + " AND line_number > " + entry.lastLine() + ")")
                                        .collect(joining(" OR "))
                                + ")")
                        .toList());
    }

    /** Makes the tables hold a work table's rejects for all of the input's files. */
    void replace(WorkTable work, Input input) {
        replaceAfter(input.files().stream().map(LogEntry::start).toList(), work, input);
    }

    /** The same, for the lines after some checkpoints. */
    void replaceAfter(List<LogEntry> checkpoints, WorkTable work, Input input) {
        // Verdicts may have changed since these rows were last copied.
        long first = work.job()
                .session()
                .count("SELECT MIN(tdm_row) FROM " + work.name().quoted());
        if (first <= copied) {
            forget(checkpoints);
            shown.tailMap(first).clear();
            close();
        }
        List<WorkTable.Refusal> page;
        long last = -1;
        do {
            page = work.find(load::rejects, last, PAGE_ROWS);
            List<List<List<@Nullable Object>>> rows = List.of(new ArrayList<>(), new ArrayList<>());
            for (WorkTable.Refusal reject : page) {
                if (!open.containsKey(reject.file())) {
                    close();
                }
                String raw = open.computeIfAbsent(
                                reject.file(), file -> input.reader(file).rawLines())
                        .text(reject.line(), reject.lines());
                rows.get(reject.verdict().secondTable ? 1 : 0)
                        .add(Arrays.asList(
                                job.compilation().run().date(),
                                input.files().get(reject.file()).name(),
                                BigDecimal.valueOf(reject.line()),
                                reject.verdict().reason(),
                                storable(reject.cause()),
                                storable(StringUtils.abbreviate(raw, LONGEST_TEXT)),
                                job.compilation().run().id()));
                if (shown.size() < SHOWN) {
                    shown.put(
                            reject.row(),
                            Diagnostic.error(input.reader(reject.file()).at(reject.line()), reject.cause(), ""));
                }
                last = reject.row();
                copied = last;
            }
            IntStream.range(0, 2)
                    .forEach(i -> RowSender.inBatches(
                            rows.get(i)::forEach,
                            RowSender.BATCH_ROWS,
                            batch -> job.session().execute(Batch.insert(tables.get(i), COLUMNS, batch))));
        } while (page.size() == PAGE_ROWS);
    }

    /** Tells of the rejects of a load that went through. */
    void note() {
        shown.values().forEach(reject -> job.note("Rejected " + reject));
        if (!shown.isEmpty()) {
            job.note(whereTheyAre());
        }
    }

    DiagnosticException pastTheLimit(String outcome) {
        return new DiagnosticException(Stream.concat(
                        Stream.of(Diagnostic.error(
                                job.node().position(),
                                "The load " + job.node().name() + " has more rejects than its error_limit of "
                                        + load.errorLimit() + ". " + outcome + " The first is at "
                                        + shown.get(shown.firstKey()),
                                whereTheyAre())),
                        shown.values().stream().skip(1))
                .toList());
    }

    @Override
    public void close() {
        open.values().forEach(RawLines::close);
        open.clear();
    }

    private String whereTheyAre() {
        return "All rejects are in " + tables.get(0) + " and " + tables.get(1) + ".";
    }

    /** Teradata refuses characters past the first plane unless the session passes them through, and one of them may be why the row is here. */
    private static String storable(String text) {
        return text.replaceAll("[^\\x{1}-\\x{D7FF}\\x{E000}-\\x{FFFC}]", "?");
    }

    private static Catalog.Column text(String name, int length) {
        return new Catalog.Column(
                new Name(name),
                SqlType.Text.varchar(length, SqlType.CharacterSet.UNICODE).with(SqlType.CaseRule.CASESPECIFIC));
    }
}
