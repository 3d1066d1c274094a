package io.teradatamodels.load;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.materialize.Job;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.DataDictionary;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A load's log: for each run date, the files that were applied and how far. Its rows commit with the rows that they describe. */
final class LoadLog {
    /** Each log and error table has this column, whose name holds the version of their format. */
    static final Name RUN_ID = new Name("tdm1_run_id");

    private final Job job;
    private final RelationName table;
    private final String date;
    private boolean exists;

    LoadLog(Job job, RelationName table) {
        this.job = job;
        this.table = table;
        this.date = "DATE '" + job.compilation().run().date() + "'";
        this.exists = LoadTables.exists(job, table, RUN_ID);
    }

    /** This run date's entries, by their file's name without {@code .gz}. */
    Map<String, LogEntry> entries() {
        return !exists
                ? Map.of()
                : job
                        .session()
                        .list(
                                "SELECT file_path, file_checksum, load_status, last_line, rows_digest, rows_applied, rows_rejected, rows_ignored FROM "
                                        + table.quoted() + " WHERE run_date = " + date,
                                row -> new LogEntry(
                                        row.getString(1),
                                        row.getString(2),
                                        row.getString(3).equals("finished"),
                                        row.getInt(4),
                                        row.getString(5),
                                        row.getLong(6),
                                        row.getLong(7),
                                        row.getLong(8)))
                        .stream()
                        .collect(toMap(
                                entry -> InputFile.unpacked(entry.file()), entry -> entry, (first, second) -> second));
    }

    /** The other run dates for which a stream stopped inside a file, with the files. */
    List<Map.Entry<String, String>> unfinishedElsewhen() {
        return !exists
                ? List.of()
                : job.session()
                        .list(
                                "SELECT file_path, run_date FROM " + table.quoted()
                                        + " WHERE load_status <> 'finished' AND last_line > 0 AND run_date <> " + date,
                                row -> Map.entry(
                                        row.getString(1), row.getDate(2).toString()));
    }

    /** Drops the log unless a rerun may need it, and says whether it is gone. */
    boolean dropIfIdle() {
        if (exists
                && job.session()
                                .count("SELECT COUNT(*) FROM " + table.quoted()
                                        + " WHERE load_status <> 'finished' OR run_date = " + date)
                        == 0) {
            job.work().drop(table);
            exists = false;
        }
        return !exists;
    }

    void create() {
        if (!exists) {
            job.work()
                    .create(
                            table,
                            DataDictionary.ObjectKind.TABLE,
                            "CREATE MULTISET TABLE " + table.quoted()
                                    + " (run_date DATE NOT NULL, file_path VARCHAR(1024) CHARACTER SET UNICODE CASESPECIFIC NOT NULL, file_checksum VARCHAR(64) NOT NULL, load_status VARCHAR(10) NOT NULL, last_line INTEGER NOT NULL, rows_digest VARCHAR(64) NOT NULL,"
                                    + " rows_read BIGINT NOT NULL, rows_applied BIGINT NOT NULL, rows_rejected BIGINT NOT NULL, rows_ignored BIGINT NOT NULL, logged_at TIMESTAMP(0) WITH TIME ZONE NOT NULL, "
                                    + RUN_ID + " VARCHAR(36) NOT NULL) PRIMARY INDEX (run_date)");
            exists = true;
        }
    }

    /** Forgets this date's entries or, where the table that they describe is gone, all. */
    void forget(boolean all) {
        if (exists) {
            job.session().execute("DELETE FROM " + table.quoted() + (all ? " ALL" : " WHERE run_date = " + date));
        }
    }

    /** The statements that put entries in the place of those for the same files. */
    List<String> record(List<LogEntry> entries) {
        return entries.stream()
                .flatMap(entry -> Stream.of(
                        "DELETE FROM " + table.quoted() + " WHERE run_date = " + date + " AND file_path IN ("
                                + SqlText.literal(InputFile.unpacked(entry.file())) + ", "
                                + SqlText.literal(InputFile.unpacked(entry.file()) + ".gz") + ", "
                                + SqlText.literal(entry.file()) + ")",
                        Stream.of(
                                        date,
                                        SqlText.literal(entry.file()),
                                        SqlText.literal(entry.checksum()),
                                        entry.finished() ? "'finished'" : "'unfinished'",
                                        entry.lastLine(),
                                        SqlText.literal(entry.digest()),
                                        entry.applied() + entry.rejected() + entry.ignored(),
                                        entry.applied(),
                                        entry.rejected(),
                                        entry.ignored(),
                                        "CURRENT_TIMESTAMP(0)",
                                        SqlText.literal(job.compilation().run().id()))
                                .map(String::valueOf)
                                .collect(joining(", ", "INSERT INTO " + table.quoted() + " VALUES (", ")"))))
                .toList();
    }

    @Override
    public String toString() {
        return table.toString();
    }
}
