package io.teradatamodels.load.log;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.load.file.AppliedRows;
import io.teradatamodels.load.file.FileSummary;
import io.teradatamodels.load.file.ValuesSummary;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.warehouse.Batch;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The columns of a load's log, and how an entry is stored in them. The second format adds columns to the first. */
final class LogFormat {
    /** So many earlier versions of a file are remembered. */
    static final int MOST_VERSIONS = 50;

    enum Version {
        MISSING,
        FIRST,
        SECOND
    }

    private record Column(String name, String type) {
        String definition() {
            return name + " " + type;
        }
    }

    private static final Column APPLIED_ROWS =
            new Column("tdm2_applied_rows", "VARBYTE(" + AppliedRows.MOST_BYTES + ")");
    private static final Column RUN_ID = new Column(LoadLog.RUN_ID.text(), "VARCHAR(36)");
    private static final List<Column> PROGRESS = List.of(
            new Column("run_date", "DATE"),
            new Column("file_path", "VARCHAR(1024) CHARACTER SET UNICODE CASESPECIFIC"),
            new Column("file_checksum", "VARCHAR(64)"),
            new Column("load_status", "VARCHAR(10)"),
            new Column("last_line", "INTEGER"),
            new Column("rows_digest", "VARCHAR(64)"),
            new Column("rows_read", "BIGINT"),
            new Column("rows_applied", "BIGINT"),
            new Column("rows_rejected", "BIGINT"),
            new Column("rows_ignored", "BIGINT"));
    private static final List<Column> MEMORY = List.of(
            new Column("load_order", "BIGINT"),
            new Column("last_run_date", "DATE"),
            new Column("file_versions", "VARCHAR(" + 34 * MOST_VERSIONS + ") CHARACTER SET LATIN"),
            new Column("spellings", "VARCHAR(20480) CHARACTER SET LATIN"),
            new Column("file_stamp", "VARCHAR(128) CHARACTER SET UNICODE"),
            new Column("date_stamp", "VARCHAR(128) CHARACTER SET UNICODE"),
            new Column("overwrote_rows", "BYTEINT"),
            new Column("guessed_types", "BYTEINT"),
            new Column("awaits_archive", "BYTEINT"),
            new Column("values_summary", "VARBYTE(" + ValuesSummary.MOST_BYTES + ")"));

    private LogFormat() {}

    static boolean isOfLaterRelease(List<Name> columns) {
        return columns.stream().anyMatch(column -> column.key().matches("tdm([3-9]|\\d\\d+)_.*"));
    }

    static Version version(List<Name> columns) {
        if (columns.isEmpty()) {
            return Version.MISSING;
        }
        return columns.contains(new Name(APPLIED_ROWS.name())) ? Version.SECOND : Version.FIRST;
    }

    static String create(RelationName table) {
        String progress = PROGRESS.stream()
                .map(column -> column.definition() + " NOT NULL")
                .collect(joining(",\n    "));
        return SqlTemplate.of("""
                CREATE MULTISET TABLE ${table} (
                    ${progress},
                    logged_at TIMESTAMP(0) WITH TIME ZONE NOT NULL,
                    ${runId} NOT NULL,
                    ${added}
                ) PRIMARY INDEX (run_date)""")
                .with("table", table)
                .with("progress", progress)
                .with("runId", RUN_ID.definition())
                .with("added", added().map(Column::definition).collect(joining(",\n    ")))
                .sql();
    }

    static String upgrade(RelationName table) {
        return "ALTER TABLE " + table.quoted()
                + added().map(column -> "\nADD " + column.definition()).collect(joining(","));
    }

    static String readColumns(boolean remembers) {
        if (!remembers) {
            return names(PROGRESS.stream());
        }
        return names(Stream.concat(PROGRESS.stream(), MEMORY.stream()))
                + ", SUBSTR(%s, 1, %s)".formatted(APPLIED_ROWS.name(), AppliedRows.OPENING_BYTES);
    }

    static List<Long> opening(ResultSet row, boolean remembers) throws SQLException {
        byte[] start = remembers ? row.getBytes(PROGRESS.size() + MEMORY.size() + 1) : null;
        return start == null ? List.of() : AppliedRows.decode(start).opening();
    }

    static LogEntry entry(ResultSet row, boolean remembers) throws SQLException {
        LogEntry.Progress progress = new LogEntry.Progress(
                row.getString(4).equals("finished"),
                row.getInt(5),
                row.getString(6),
                row.getLong(8),
                row.getLong(9),
                row.getLong(10));
        Optional<LogEntry.Memory> memory =
                remembers && row.getObject(11) != null ? Optional.of(memory(row)) : Optional.empty();
        return new LogEntry(row.getString(2), row.getDate(1).toLocalDate(), row.getString(3), progress, memory);
    }

    static Batch insert(RelationName table, List<List<@Nullable Object>> rows) {
        List<Column> columns = Stream.of(PROGRESS.stream(), Stream.of(RUN_ID), added())
                .flatMap(some -> some)
                .toList();
        String insert = SqlTemplate.of(
                        "INSERT INTO ${table} (${columns}, logged_at) VALUES (${parameters}, CURRENT_TIMESTAMP(0))")
                .with("table", table)
                .with("columns", names(columns.stream()))
                .with("parameters", StringUtils.repeat("?", ", ", columns.size()))
                .sql();
        return new Batch(
                insert,
                columns.stream()
                        .map(column ->
                                new Catalog.Column(new Name(column.name()), SqlParser.parseDataType(column.type())))
                        .toList(),
                rows);
    }

    /** An entry's values for {@link #insert}, with a status in place of its own if one is given. */
    static List<@Nullable Object> values(LoadLog.Written written, Optional<String> status, String runId) {
        LogEntry entry = written.entry();
        LogEntry.Progress progress = entry.progress();
        LogEntry.Memory memory = entry.memory().orElseThrow();
        return Arrays.asList(
                entry.date(),
                entry.file(),
                entry.checksum(),
                status.orElse(progress.finished() ? "finished" : "unfinished"),
                BigDecimal.valueOf(progress.lastLine()),
                progress.digest(),
                BigDecimal.valueOf(progress.read()),
                BigDecimal.valueOf(progress.applied()),
                BigDecimal.valueOf(progress.rejected()),
                BigDecimal.valueOf(progress.ignored()),
                runId,
                BigDecimal.valueOf(memory.order()),
                memory.lastDate(),
                memory.versions().stream()
                        .limit(MOST_VERSIONS)
                        .map(String::valueOf)
                        .collect(joining(" ")),
                memory.spellings(),
                memory.stamps().file().map(Name::text).orElse(null),
                memory.stamps().date().map(Name::text).orElse(null),
                flag(memory.overwrote()),
                flag(memory.guessedTypes()),
                flag(memory.awaitsArchive()),
                memory.values().map(ValuesSummary::encode).orElse(null),
                written.applied().orElse(null));
    }

    private static LogEntry.Memory memory(ResultSet row) throws SQLException {
        return new LogEntry.Memory(
                row.getLong(11),
                row.getDate(12).toLocalDate(),
                Stream.of(StringUtils.split(row.getString(13)))
                        .map(FileSummary.Version::parse)
                        .toList(),
                Optional.ofNullable(row.getBytes(20)).map(ValuesSummary::decode),
                row.getString(14),
                new LogEntry.Stamps(
                        Optional.ofNullable(row.getString(15)).map(Name::new),
                        Optional.ofNullable(row.getString(16)).map(Name::new)),
                row.getInt(17) == 1,
                row.getInt(18) == 1,
                row.getInt(19) == 1);
    }

    private static Stream<Column> added() {
        return Stream.concat(MEMORY.stream(), Stream.of(APPLIED_ROWS));
    }

    private static String names(Stream<Column> columns) {
        return columns.map(Column::name).collect(joining(", "));
    }

    private static BigDecimal flag(boolean set) {
        return set ? BigDecimal.ONE : BigDecimal.ZERO;
    }
}
