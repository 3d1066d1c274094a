package io.teradatamodels.load.log;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.load.file.AppliedRows;
import io.teradatamodels.load.file.InputFile;
import io.teradatamodels.load.table.RowSender;
import io.teradatamodels.load.table.SideTables;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.Session;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A load's log: the files that were applied, and how far. Its rows commit with the rows that they describe. */
public final class LoadLog {
    /** Each log and error table has this column, whose name holds the first version of their format. */
    static final Name RUN_ID = new Name("tdm1_run_id");

    /** The status of an entry that does not count yet. An entry is too large for the request that commits, so it is inserted ahead, and that request only changes its status. */
    private static final String STAGED = "staged";

    private static final int ENTRIES_IN_A_BATCH = 20;

    /** An entry, with the encoded {@link AppliedRows} that is stored beside it and read only for a resend. */
    public record Written(LogEntry entry, Optional<byte[]> applied) {}

    private final SideTables sideTables;
    private final Session session;
    private final String runId;
    private final RelationName table;
    private final Map<LogEntry, List<Long>> openings = new HashMap<>();
    private LogFormat.Version version;
    private @Nullable List<LogEntry> entries;
    private @Nullable Map<String, List<LogEntry>> byFile;

    private LoadLog(
            RelationName table, LogFormat.Version version, SideTables sideTables, Session session, String runId) {
        this.table = table;
        this.version = version;
        this.sideTables = sideTables;
        this.session = session;
        this.runId = runId;
    }

    /** Finds out whether the log is there, and in which format. Its entries are read when they are first needed. */
    public static LoadLog open(
            RelationName table, TargetRelation target, SideTables sideTables, Session session, String runId) {
        List<Name> columns = sideTables.columns(table, RUN_ID);
        if (LogFormat.isOfLaterRelease(columns)) {
            throw target.failure(table + " was written by a later release, so it was left alone.", "Use that release.");
        }
        return new LoadLog(table, LogFormat.version(columns), sideTables, session, runId);
    }

    /** The entries that earlier runs wrote, in the order in which their files were applied. */
    public List<LogEntry> entries() {
        if (entries == null) {
            entries = version == LogFormat.Version.MISSING ? List.of() : read();
        }
        return entries;
    }

    /** Those of one file, packed or not. */
    public List<LogEntry> entriesOf(String file) {
        if (byFile == null) {
            byFile = entries().stream().collect(groupingBy(LogEntry::identity));
        }
        return byFile.getOrDefault(InputFile.unpacked(file), List.of());
    }

    /** The entries of the files that were first applied after one. */
    public List<LogEntry> after(LogEntry entry) {
        return entries().subList(entries().indexOf(entry) + 1, entries().size());
    }

    /** The {@link AppliedRows#opening} of one of its entries, which is read with them. */
    public List<Long> opening(LogEntry entry) {
        return openings.getOrDefault(entry, List.of());
    }

    public AppliedRows appliedRows(LogEntry entry) {
        if (entry.memory().isEmpty()) {
            return AppliedRows.unknown();
        }
        String query = sql("SELECT tdm2_applied_rows FROM ${log} WHERE ${isEntry} AND tdm2_applied_rows IS NOT NULL")
                .with("isEntry", is(entry))
                .sql();
        return session.list(query, row -> AppliedRows.decode(row.getBytes(1))).stream()
                .findFirst()
                .orElseGet(AppliedRows::unknown);
    }

    /** Creates the log, or gives one of the first format the columns that it lacks. */
    public void prepare() {
        if (version == LogFormat.Version.MISSING) {
            sideTables.create(table, LogFormat.create(table));
        } else if (version == LogFormat.Version.FIRST) {
            session.execute(LogFormat.upgrade(table));
        }
        version = LogFormat.Version.SECOND;
    }

    /** Deletes every entry, for when the table that they describe is gone. */
    public void forgetAll() {
        if (!entries().isEmpty()) {
            session.execute("DELETE FROM " + table.quoted() + " ALL");
            entries = List.of();
            byFile = null;
        }
    }

    public void forget(LocalDate date) {
        session.execute("DELETE FROM " + table.quoted() + " WHERE run_date = DATE '" + date + "'");
    }

    public void forget(LogEntry entry) {
        session.execute(deletion(entry));
        entries = entries().stream().filter(other -> !other.equals(entry)).toList();
        byFile = null;
    }

    /** The statement that removes a file's entry, whether the file was packed or not. */
    public String deletion(LogEntry entry) {
        return "DELETE FROM " + table.quoted() + " WHERE " + is(entry);
    }

    /** Sends finished entries ahead, and gives the statements that put them in the place of the earlier ones of their files. */
    public List<String> stage(List<Written> finished, List<LogEntry> earlier) {
        session.execute(sql("DELETE FROM ${log} WHERE load_status = ${staged}").sql());
        insert(finished, Optional.of(STAGED));
        List<String> statements =
                new ArrayList<>(earlier.stream().map(this::deletion).toList());
        statements.add(sql("UPDATE ${log} SET load_status = 'finished' WHERE load_status = ${staged}")
                .sql());
        return statements;
    }

    /** Puts entries in the place of those for the same files and dates. The caller holds a transaction open. */
    public void replace(List<Written> written) {
        session.execute(written.stream().map(Written::entry).map(this::deletion).toList());
        insert(written, Optional.empty());
    }

    public void noteArchived() {
        if (version == LogFormat.Version.SECOND) {
            session.execute(
                    sql("UPDATE ${log} SET awaits_archive = 0 WHERE awaits_archive = 1 AND load_status = 'finished'")
                            .sql());
        }
    }

    @Override
    public String toString() {
        return table.toString();
    }

    /** Files' names as a list of SQL literals, both packed and not. */
    static String nameList(List<String> files) {
        return files.stream()
                .flatMap(file -> Stream.of(file, InputFile.unpacked(file), InputFile.unpacked(file) + ".gz"))
                .distinct()
                .map(SqlText::literal)
                .collect(joining(", ", "(", ")"));
    }

    private SqlTemplate sql(String statement) {
        return SqlTemplate.of(statement).with("log", table).withLiteral("staged", STAGED);
    }

    private String is(LogEntry entry) {
        return sql("run_date = DATE '${date}' AND file_path IN ${names} AND load_status <> ${staged}")
                .with("date", entry.date().toString())
                .with("names", nameList(List.of(entry.file())))
                .sql();
    }

    private List<LogEntry> read() {
        boolean remembers = version == LogFormat.Version.SECOND;
        String query = sql("SELECT ${columns} FROM ${log} WHERE load_status <> ${staged}")
                .with("columns", LogFormat.readColumns(remembers))
                .sql();
        List<Map.Entry<LogEntry, List<Long>>> rows = session.list(
                query, row -> Map.entry(LogFormat.entry(row, remembers), LogFormat.opening(row, remembers)));
        rows.forEach(row -> openings.put(row.getKey(), row.getValue()));
        return rows.stream()
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparingLong(LogEntry::order)
                        .thenComparing(LogEntry::date)
                        .thenComparing(LogEntry::file))
                .toList();
    }

    private void insert(List<Written> written, Optional<String> status) {

        RowSender.inBatches(
                action -> written.forEach(one -> action.accept(LogFormat.values(one, status, runId))),
                ENTRIES_IN_A_BATCH,
                rows -> session.execute(LogFormat.insert(table, rows)));
    }
}
