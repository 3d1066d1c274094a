package io.teradatamodels.load.log;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.files.RawLines;
import io.teradatamodels.load.table.LoadTables;
import io.teradatamodels.load.table.RowSender;
import io.teradatamodels.load.table.SideTables;
import io.teradatamodels.load.table.WorkTable;
import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.Batch;
import io.teradatamodels.warehouse.Session;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A load's two error tables, and the rejects that go into them with their raw text. */
public final class ErrorTables implements AutoCloseable {
    private static final int PAGE_ROWS = 2000;
    private static final int LONGEST_TEXT = 20_000;
    private static final int SHOWN = 5;
    private static final int MOST_RECALLED = 100_000;
    private static final List<Catalog.Column> COLUMNS = List.of(
            new Catalog.Column(new Name("run_date"), SqlType.Simple.DATE),
            text("file_path", 1024),
            new Catalog.Column(new Name("line_number"), SqlType.Integral.INTEGER),
            text("reason", 24),
            text("cause", WorkTable.LONGEST_CAUSE),
            text("raw_text", LONGEST_TEXT),
            text(LoadLog.RUN_ID.text(), 36));

    private final CompiledNode node;
    private final SideTables sideTables;
    private final Session session;
    private final String runId;
    private final LoadSpec load;
    private final List<RelationName> tables;
    private final LocalDate today;
    private final SortedMap<Long, Diagnostic> shown = new TreeMap<>();
    private final Map<Integer, RawLines> open = new HashMap<>();
    private long copied = -1;

    public ErrorTables(
            CompiledNode node, LoadSpec load, LoadTables names, SideTables sideTables, Session session, RunFacts run) {
        this.node = node;
        this.sideTables = sideTables;
        this.session = session;
        this.runId = run.id();
        this.load = load;
        this.tables = List.of(names.firstErrors(), names.secondErrors());
        this.today = run.date();
    }

    /** Creates the tables if they are missing, or if they are to be dropped first. */
    public void prepare(boolean drop) {
        String columns = COLUMNS.stream()
                .map(column -> column.name() + " " + column.type().sql())
                .collect(joining(", "));
        for (RelationName table : tables) {
            boolean exists = exists(table);
            if (exists && drop) {
                sideTables.drop(table);
            }
            if (!exists || drop) {
                sideTables.create(
                        table,
                        SqlTemplate.of("CREATE MULTISET TABLE ${table} (${columns}) PRIMARY INDEX (line_number)")
                                .with("table", table)
                                .with("columns", columns)
                                .sql());
            }
        }
    }

    /** The text of each line of a file that was rejected when its entry was written. */
    public Map<Integer, String> rawText(LogEntry entry) {
        Map<Integer, String> lines = new HashMap<>();
        for (RelationName table : tables) {
            if (entry.progress().rejected() > 0 && exists(table)) {
                String query = SqlTemplate.of(
                                "SELECT TOP ${most} line_number, raw_text FROM ${table} WHERE ${isOfEntry}")
                        .with("most", MOST_RECALLED)
                        .with("table", table)
                        .with("isOfEntry", isOf(entry))
                        .sql();
                session.list(query, row -> Map.entry(row.getInt(1), row.getString(2)))
                        .forEach(reject -> lines.put(reject.getKey(), reject.getValue()));
            }
        }
        return lines;
    }

    /** The numbers of all the rejected lines of an entry. {@link #rawText} gives only so many. */
    public BitSet lines(LogEntry entry) {
        BitSet lines = new BitSet();
        for (RelationName table : tables) {
            if (exists(table)) {
                session.read("SELECT line_number FROM " + table.quoted() + " WHERE " + isOf(entry), rows -> {
                    while (rows.next()) {
                        lines.set(rows.getInt(1));
                    }
                    return lines;
                });
            }
        }
        return lines;
    }

    /** Forgets the rejects of today's earlier attempts at some files. */
    public void forgetToday(List<Delivery> deliveries) {
        List<String> files =
                deliveries.stream().map(delivery -> delivery.file().name()).toList();
        session.execute(
                deletions(tables, "run_date = DATE '" + today + "' AND file_path IN " + LoadLog.nameList(files)));
    }

    /** Forgets the rejects of the lines that a stream will read again. */
    public void forgetAfter(Delivery delivery, int line) {
        LocalDate first =
                delivery.earlier().map(LogEntry::date).filter(today::isAfter).orElse(today);
        session.execute(deletions(tables, isOf(delivery.file().name(), first, today) + " AND line_number > " + line));
    }

    /** The statements that forget the rejects of the versions that resends take the place of. */
    public List<String> deletionsBeforeToday(List<LogEntry> resent) {
        return resent.stream()
                .filter(entry -> !entry.date().equals(today))
                .flatMap(entry -> deletions(tables, isOf(entry) + " AND run_date <> DATE '" + today + "'").stream())
                .toList();
    }

    /** The statements that forget all of an entry's rejects. */
    public List<String> deletions(LogEntry entry) {
        return deletions(tables.stream().filter(this::exists).toList(), isOf(entry));
    }

    /** Copies a work table's rejects. If some of its rows were copied before, {@code forget} first takes those back. */
    public void replace(WorkTable work, List<Delivery> deliveries, Runnable forget) {
        long first = session.count("SELECT MIN(tdm_row) FROM " + work.name().quoted());
        long end = session.count("SELECT MAX(tdm_row) FROM " + work.name().quoted());
        if (first <= copied) {
            forget.run();
            shown.subMap(first, end + 1).clear();
            close();
        }
        List<WorkTable.JudgedRow> page;
        long last = -1;
        do {
            page = work.find(verdict -> verdict.isRejectedBy(load), last, PAGE_ROWS);
            List<List<List<@Nullable Object>>> rows = List.of(new ArrayList<>(), new ArrayList<>());
            for (WorkTable.JudgedRow reject : page) {
                rows.get(reject.verdict().goesToSecondTable() ? 1 : 0).add(row(reject, deliveries.get(reject.file())));
                last = reject.row();
                copied = last;
            }
            for (int i = 0; i < tables.size(); i++) {
                RelationName table = tables.get(i);
                RowSender.inBatches(
                        rows.get(i)::forEach,
                        RowSender.BATCH_ROWS,
                        batch -> session.execute(Batch.insert(table, COLUMNS, batch)));
            }
        } while (page.size() == PAGE_ROWS);
    }

    private List<@Nullable Object> row(WorkTable.JudgedRow reject, Delivery delivery) {
        if (!open.containsKey(reject.file())) {
            close();
        }
        String raw = open.computeIfAbsent(
                        reject.file(), file -> delivery.reader().rawLines())
                .text(reject.line(), reject.lines());
        if (shown.size() < SHOWN) {
            shown.put(reject.row(), Diagnostic.error(delivery.reader().at(reject.line()), reject.cause(), ""));
        }
        return Arrays.asList(
                today,
                delivery.file().name(),
                BigDecimal.valueOf(reject.line()),
                reject.verdict().reason(),
                WorkTable.storable(reject.cause()),
                WorkTable.storable(StringUtils.abbreviate(raw, LONGEST_TEXT)),
                runId);
    }

    /** Takes this run's rejects from the candidates of these tables, in the place of those of today's earlier attempts at their files. */
    public void takeRejectsOf(ErrorTables candidates) {
        if (!candidates.tables.stream().allMatch(this::exists)) {
            return;
        }
        prepare(false);
        List<String> request = new ArrayList<>();
        for (int i = 0; i < tables.size(); i++) {
            SqlTemplate rejects = SqlTemplate.of("FROM ${candidate} WHERE tdm1_run_id = ${run}")
                    .with("candidate", candidates.tables.get(i))
                    .withLiteral("run", runId);
            request.addAll(deletions(
                    List.of(tables.get(i)),
                    "run_date = DATE '" + today + "' AND file_path IN (SELECT file_path " + rejects.sql() + ")"));
            request.add("INSERT INTO " + tables.get(i).quoted() + " SELECT * " + rejects.sql());
        }
        session.execute(request);
    }

    /** Tells of the rejects of a load that went through. */
    public void report(Remarks remarks) {
        shown.values().forEach(reject -> remarks.note("Rejected " + reject));
        if (!shown.isEmpty()) {
            remarks.note(whereTheyAre());
        }
    }

    public DiagnosticException pastTheLimit(String outcome) {
        return new DiagnosticException(Stream.concat(
                        Stream.of(Diagnostic.error(
                                node.position(),
                                "The load " + node.name() + " has more rejects than its error_limit of "
                                        + load.rejects().limit() + ". " + outcome + " The first is at "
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

    private boolean exists(RelationName table) {
        return sideTables.exists(table, LoadLog.RUN_ID);
    }

    private static String isOf(LogEntry entry) {
        return isOf(entry.file(), entry.date(), entry.lastDate());
    }

    private static String isOf(String file, LocalDate first, LocalDate last) {
        return SqlTemplate.of("run_date BETWEEN DATE '${first}' AND DATE '${last}' AND file_path IN ${names}")
                .with("first", first.toString())
                .with("last", last.toString())
                .with("names", LoadLog.nameList(List.of(file)))
                .sql();
    }

    private static List<String> deletions(List<RelationName> from, String condition) {
        return from.stream()
                .map(table -> "DELETE FROM " + table.quoted() + " WHERE " + condition)
                .toList();
    }

    private String whereTheyAre() {
        return "All rejects are in " + tables.get(0) + " and " + tables.get(1) + ".";
    }

    private static Catalog.Column text(String name, int length) {
        return new Catalog.Column(
                new Name(name),
                SqlType.Text.varchar(length, SqlType.CharacterSet.UNICODE).with(SqlType.CaseRule.CASESPECIFIC));
    }
}
